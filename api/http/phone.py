"""The phone's way in: listeners on the home network, which exist only while it is switched on."""

import ipaddress
import logging
import secrets
import socket
import threading
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from api.http.addresses import own_addresses
from api.http.certificate import keep_certificate
from api.http.guard import LOOPBACK, watch_token_of
from api.http.listening import listen, web_server
from api.session.storage.preferences import Preferences
from api.wire.table import PhoneJson
from referee.errors import InputError
from referee.refusal import Refusal
from vision.sources.opening import PUSHED

_log = logging.getLogger(__name__)


class PhoneLink:
    """Plain HTTP on the referee's own port for the remote, and HTTPS on the next for the camera."""

    def __init__(self, app: ASGIApp, preferences: Preferences, port: int) -> None:
        self.token: str | None = None
        self.certificate: Path | None = None
        """Where to keep it. Without one there is no HTTPS."""
        self._app = app
        self._preferences = preferences
        self._port = port
        self._address: str | None = None
        self._secure_port: int | None = None
        self._serving: list[tuple[uvicorn.Server, threading.Thread]] = []
        self._lock = threading.RLock()

    @property
    def watch_token(self) -> str | None:
        """For spectators, who may only watch."""
        return self.token and watch_token_of(self.token)

    @property
    def button_token(self) -> str:
        with self._lock:
            return self._preferences.settings.button_token or self.renew_button_token()

    def renew_button_token(self) -> str:
        self._preferences.change(button_token=(token := secrets.token_urlsafe(24)))
        return token

    def resume(self, source_kind: str | None) -> None:
        """Switch on if it was left on, with the same token, so that a restart does not cut the phone off."""
        settings = self._preferences.settings
        if settings.phone_token and (source_kind in PUSHED or not settings.phone_for_camera):
            try:
                self._open(settings.phone_address, settings.phone_token)
            except InputError as error:
                # On another network it stays off until someone asks again.
                _log.warning("the phone is switched off: %s", error)
                self.switch_off()

    def switch_on(self, address: str | None = None, *, for_camera: bool = False) -> None:
        """A link that a person has switched on for its own sake stays so, also once the phone is the camera."""
        with self._lock:
            for_camera = for_camera and (self.token is None or self._preferences.settings.phone_for_camera)
            if self.token is None or address not in (None, self._address):
                self._open(address, secrets.token_urlsafe(24))
            self._preferences.change(phone_token=self.token, phone_address=self._address, phone_for_camera=for_camera)

    def follow_source(self, kind: str | None) -> None:
        with self._lock:
            if self._preferences.settings.phone_for_camera and kind not in PUSHED:
                self.switch_off()

    def switch_off(self) -> None:
        """The token is dead for good: switching on again makes a new one."""
        with self._lock:
            self.token = None
            self.close()
            self._preferences.change(phone_token=None, phone_address=None, phone_for_camera=False)

    def described(self) -> PhoneJson:
        if self.token is None:
            return PhoneJson(on=False, addresses=own_addresses(), button_token=self.button_token)
        plain = f"http://{self._address}:{self._port}"
        camera_url = self._secure_port and f"https://{self._address}:{self._secure_port}/camera?token={self.token}"
        return PhoneJson(
            on=True,
            addresses=own_addresses(),
            button_token=self.button_token,
            for_camera=self._preferences.settings.phone_for_camera,
            url=f"{plain}/phone?token={self.token}",
            token=self.token,
            qr="/api/phone/qr.svg",
            camera_url=camera_url or None,
            camera_qr="/api/camera/qr.svg" if camera_url else None,
            watch_url=f"{plain}/overlay?token={self.watch_token}&page=1",
            watch_token=self.watch_token,
        )

    def close(self) -> None:
        """The token holds to the last request: a phone that is told that it is out of date stops trying."""
        with self._lock:
            for server, _ in self._serving:
                server.should_exit = True
            while self._serving:
                self._serving.pop()[1].join()
            self.token = self._address = self._secure_port = None

    def _open(self, address: str | None, token: str) -> None:
        if address and not _is_for_a_phone(address):
            raise Refusal("bad_address", "that is not one of this computer's addresses on a home network")
        address, listener = _listen_on_any([address] if address else own_addresses(), self._port)
        self.close()
        self.token, self._address = token, address
        self._serve(web_server(self._app), listener)
        try:
            self._open_secure(address)
        except InputError as error:
            # The remote and a photo a turn do without it.
            _log.warning("a phone cannot be the live camera: %s", error)

    def _open_secure(self, address: str) -> None:
        if self.certificate is None:
            return
        keep_certificate(self.certificate, address)
        try:
            # Always the same, if it can be had, so that the phone's page finds the referee again after a restart.
            listener = listen(address, (self._port + 1) % 2**16)
        except InputError:
            listener = listen(address, 0)
        self._secure_port = listener.getsockname()[1]
        self._serve(web_server(self._app, certificate=self.certificate), listener)

    def _serve(self, server: uvicorn.Server, listener: socket.socket) -> None:
        thread = threading.Thread(target=server.run, args=([listener],), name="phone", daemon=True)
        self._serving.append((server, thread))
        thread.start()


def _listen_on_any(addresses: list[str], port: int) -> tuple[str, socket.socket]:
    """Windows goes on listing an adapter that is disconnected, with an address that cannot be bound."""
    refusals: list[InputError] = []
    for address in addresses:
        try:
            return address, listen(address, port)
        except InputError as error:
            refusals.append(error)
    if refusals:
        raise refusals[0]
    raise Refusal("no_network", "this computer is not on a home network: connect it to the phone's Wi-Fi")


def _is_for_a_phone(address: str) -> bool:
    """A second loopback address will do too, for a tunnel or a test. The first is the local user's."""
    try:
        return address in own_addresses() or (ipaddress.IPv4Address(address).is_loopback and address != LOOPBACK)
    except ValueError:
        return False
