"""This computer's addresses, with the one that phones can most likely reach first."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|veth|br-|virbr|lxc|lxd|cni|bridge|awdl|llw)"
    r"|vpn|tailscale|wireguard|nordlynx|zerotier|hamachi|docker|virtual|vbox|vmnet|vmware"
    r"|hyper-v|vethernet|wsl|tunnel|bluetooth|tap-",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


class Address(NamedTuple):
    host: str
    adapter: str


def ranked(addresses: Iterable[Address]) -> list[Address]:
    """A real adapter before a VPN's, a home network's range before others, then Wi-Fi first."""

    def rank(address: Address) -> tuple[bool, ...]:
        number = IPv4Address(address.host)
        return (
            number.is_loopback,
            number.is_link_local,
            bool(_VIRTUAL.search(address.adapter)),
            not number.is_private,
            not _WIRELESS.search(address.adapter),
            not address.host.startswith("192.168."),
        )

    return sorted(addresses, key=rank)


def own_addresses() -> list[Address]:
    return ranked(
        Address(each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)  # An IPv6 address is too long to type.
    )
