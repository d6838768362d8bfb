"""The referee's own certificate. A phone's browser lends its camera only to a page that came over HTTPS."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from calibration.saving import write_atomically

LIFE = timedelta(days=800)
"""Apple refuses a certificate that lasts more than 825 days."""
MARGIN = timedelta(days=2)
"""For a phone whose clock is behind, and for a referee that runs through the night."""
_HEADING = b"Table Referee certificate, format 1\n"


def keep_certificate(path: Path, address: str) -> None:
    """See to it that the file holds a key and a certificate for this address.

    The one there is kept for as long as it will do, since each new one brings the phone's warning back.
    """
    with suppress(OSError, ValueError, TypeError, x509.ExtensionNotFound):
        content = path.read_bytes()
        kept = x509.load_pem_x509_certificate(content)
        names = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if (
            serialization.load_pem_private_key(content, None).public_key() == kept.public_key()
            and IPv4Address(address) in names.get_values_for_type(x509.IPAddress)
            and kept.not_valid_before_utc < datetime.now(UTC) < kept.not_valid_after_utc - MARGIN
        ):
            return
    write_atomically(path, _HEADING + _self_signed(address))


def _self_signed(address: str) -> bytes:
    key, begins = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - MARGIN
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Table Referee")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(begins)
        .not_valid_after(begins + LIFE)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(IPv4Address(address))]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # A phone that is told to trust it must not thereby trust it to vouch for other sites.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
