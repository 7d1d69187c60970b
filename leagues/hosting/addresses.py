"""Where phones and other computers can reach this installation."""

import ipaddress

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LOCAL_SUFFIXES = (".local", ".localhost", ".lan", ".internal", ".home.arpa", ".fritz.box")
VIRTUAL_ADAPTERS = ("br-", "docker", "tun", "utun", "vboxnet", "veth", "virbr", "vmnet", "wg")


def shareable_url(request: HttpRequest, path: str) -> str:
    """An address to print or pass on. `localhost`, as staff may browse it, is no use on a phone."""
    if settings.KIBITZ_URL:
        return f"{settings.KIBITZ_URL}{path}"
    name, port = split_domain_port(request.get_host())
    if (
        is_everywhere(settings.LISTEN_HOST)
        and (is_loopback(name) or is_everywhere(name))
        and (nearby := network_addresses())
    ):
        return base_url(nearby[0], int(port or 80)) + path
    return request.build_absolute_uri(path)


def client_address(request: HttpRequest) -> str:
    """Behind the TLS proxy it is the last forwarded address; earlier ones are the client's word."""
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    if settings.SECURE_PROXY_SSL_HEADER and _parse(forwarded):
        return forwarded
    return str(request.META.get("REMOTE_ADDR", ""))


def base_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest for a hall's Wi-Fi first. Works offline."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), not ip.startswith("192.168."), ip)
        for adapter in ifaddr.get_adapters()
        for ip in (address.ip for address in adapter.ips)
        if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))
    ]
    return [ip for *_, ip in sorted(found)]


def is_everywhere(host: str) -> bool:
    address = _parse(host)
    return address is not None and address.is_unspecified


def is_loopback(host: str) -> bool:
    address = _parse(host)
    return host == "localhost" if address is None else address.is_loopback


def is_local_name(host: str) -> bool:
    """Whether no stranger's DNS could point this name at us, as DNS rebinding does."""
    return _parse(host) is not None or "." not in host or host.endswith(LOCAL_SUFFIXES)


def _parse(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return None
