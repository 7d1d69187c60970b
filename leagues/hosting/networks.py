"""This computer's addresses, and which of them phones are sent to. All of it works offline."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path

import ifaddr
from django.conf import settings

from leagues.hosting import home

# Linux and macOS give short names, and Windows a description.
TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|wireguard|wintun|tailscale|zerotier", re.I)
VIRTUAL = re.compile(
    r"^(br-|bridge|docker|lx[cd]br|podman|vboxnet|veth|virbr|vmnet|vnic)|virtual|hyper-v", re.I
)
CHOICE_FILE = "address"


@dataclass(frozen=True)
class Network:
    adapter: str
    interface: IPv4Interface

    @property
    def address(self) -> str:
        return str(self.interface.ip)


def networks() -> list[Network]:
    """The staff's choice first, and then the likeliest to be the hall's Wi-Fi."""
    found = tuple(
        Network(adapter.nice_name, IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    )
    chosen = choice()
    return sorted(_likeliest_first(found), key=lambda each: each.address != chosen)


def choice() -> str:
    """It is passed over while this computer does not have that address."""
    with suppress(FileNotFoundError):
        return Path(settings.KIBITZ_HOME, CHOICE_FILE).read_text(errors="replace").strip()
    return ""


def keep_choice(address: str) -> None:
    home.create(settings.KIBITZ_HOME)
    Path(settings.KIBITZ_HOME, CHOICE_FILE).write_text(address)


@lru_cache(1)  # Every slip asks, and the routes change when the addresses do.
def _likeliest_first(found: tuple[Network, ...]) -> list[Network]:
    gateways = list(_default_gateways(_routing_table())) if len(found) > 1 else []
    return sorted(
        found,
        key=lambda each: (
            bool(TUNNEL.search(each.adapter)),  # A VPN takes the default route, too.
            not any(gateway in each.interface.network for gateway in gateways),
            bool(VIRTUAL.search(each.adapter)),
            not each.address.startswith("192.168."),
            each.interface.ip,
        ),
    )


def _routing_table() -> str:
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(errors="replace")
        listing = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5, check=False)
        return listing.stdout.decode(errors="replace")
    return ""


def _default_gateways(table: str) -> Iterator[IPv4Address]:
    for line in table.splitlines():
        with suppress(ValueError):  # An IPv6 gateway, or a word in its place.
            match line.split():
                case ["default", gateway, *_] | ["0.0.0.0", "0.0.0.0", gateway, *_]:
                    yield IPv4Address(gateway)  # macOS; Windows
                case [_, "00000000", gateway, *_]:
                    yield IPv4Address(int(gateway, 16).to_bytes(4, sys.byteorder))  # Linux
