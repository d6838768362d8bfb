"""Which of this computer's addresses a phone can reach."""

import re
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = re.compile(
    r"virtualbox|vbox|vmware|vmnet|hyper-v|vethernet|wsl|docker|virbr|vpn|wireguard|tailscale|zerotier|"
    r"wi-fi direct|^(br-|veth|bridge\d|u?tun|tap|wg|zt|ppp)",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"wi-?fi|wireless|wlan|^wl|^en0$", re.IGNORECASE)


def own_addresses() -> list[str]:
    """This computer's addresses on private networks, the likeliest first. They are read from its adapters."""
    doubts: dict[str, tuple[bool, ...]] = {}
    for adapter in ifaddr.get_adapters():
        for text in (each.ip for each in adapter.ips if isinstance(each.ip, str)):
            address = IPv4Address(text)
            if address.is_private and not (address.is_loopback or address.is_link_local):
                doubts[text] = (
                    bool(_VIRTUAL.search(adapter.nice_name)),
                    # On a home network that is the router's. A computer has it on a network of its own making.
                    text.endswith(".1"),
                    not _WIRELESS.search(adapter.nice_name),
                    not text.startswith("192.168."),
                )
    return sorted(doubts, key=lambda text: (doubts[text], text))
