"""The phone's way in: a second listener on the home network, which exists only while it is switched on."""

import ipaddress
import logging
import secrets
import threading

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from api.http.guard import LOOPBACK
from api.http.listening import listen, web_server
from api.session.preferences import Preferences
from api.wire.table import PhoneJson
from referee.errors import InputError
from referee.refusal import Refusal

_log = logging.getLogger(__name__)


def own_addresses() -> list[str]:
    """This computer's addresses on private networks, read from its adapters. Home routers hand out 192.168 ones."""
    found = {each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)}
    usable = [
        ip for ip in map(ipaddress.IPv4Address, found) if ip.is_private and not (ip.is_loopback or ip.is_link_local)
    ]
    return sorted(map(str, usable), key=lambda address: (not address.startswith("192.168."), address))


class PhoneLink:
    def __init__(self, app: ASGIApp, preferences: Preferences, port: int) -> None:
        self.token: str | None = None
        self._app = app
        self._preferences = preferences
        self._port = port
        self._address: str | None = None
        self._serving: tuple[uvicorn.Server, threading.Thread] | None = None
        self._lock = threading.RLock()

    def resume(self) -> None:
        """Switch on if it was left on, with the same token, so that a restart does not cut the phone off."""
        settings = self._preferences.settings
        if settings.phone_token:
            try:
                self._open(settings.phone_address, settings.phone_token)
            except InputError as error:
                # On another network it stays off until someone asks again.
                _log.warning("the phone is switched off: %s", error)
                self.switch_off()

    def switch_on(self, address: str | None = None) -> None:
        with self._lock:
            if self.token and address in (None, self._address):
                return
            self._open(address, secrets.token_urlsafe(24))
            self._preferences.change(phone_token=self.token, phone_address=self._address)

    def switch_off(self) -> None:
        """The token is dead for good: switching on again makes a new one."""
        with self._lock:
            self.close()
            self._preferences.change(phone_token=None, phone_address=None)

    def described(self) -> PhoneJson:
        if self.token is None:
            return PhoneJson(on=False, addresses=own_addresses())
        url = f"http://{self._address}:{self._port}/phone?token={self.token}"
        return PhoneJson(on=True, addresses=own_addresses(), url=url, token=self.token, qr="/api/phone/qr.svg")

    def close(self) -> None:
        with self._lock:
            self.token = self._address = None
            if self._serving:
                server, thread = self._serving
                server.should_exit = True
                thread.join()
            self._serving = None

    def _open(self, address: str | None, token: str) -> None:
        address = address or next(iter(own_addresses()), None)
        if address is None:
            raise Refusal("no_network", "this computer is not on a home network: connect it to the phone's Wi-Fi")
        if not _is_for_a_phone(address):
            raise Refusal("bad_address", "that is not one of this computer's addresses on a home network")
        listener = listen(address, self._port)
        self.close()
        server = web_server(self._app)
        thread = threading.Thread(target=server.run, args=([listener],), name="phone", daemon=True)
        self.token, self._address, self._serving = token, address, (server, thread)
        thread.start()


def _is_for_a_phone(address: str) -> bool:
    """A second loopback address will do too, for a tunnel or a test. The first is the local user's."""
    try:
        return address in own_addresses() or (ipaddress.IPv4Address(address).is_loopback and address != LOOPBACK)
    except ValueError:
        return False
