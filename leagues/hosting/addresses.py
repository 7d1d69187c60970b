"""Where phones and other computers can reach this installation."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from games.errors import Conflict
from games.messages import say
from leagues.hosting import networks

LOCAL_SUFFIXES = (".local", ".localhost", ".lan", ".internal", ".home.arpa", ".fritz.box")


def shareable_url(request: HttpRequest, path: str) -> str:
    """An address to print or pass on. `localhost`, as staff may browse it, is no use on a phone."""
    if settings.KIBITZ_URL:
        return f"{settings.KIBITZ_URL}{path}"
    name, port = split_domain_port(request.get_host())
    if nearby := on_offer():
        best = nearby[0].address
        if is_loopback(name) or is_everywhere(name) or best == networks.choice():
            return base_url(best, int(port or 80)) + path
    return request.build_absolute_uri(path)


def on_offer() -> list[networks.Network]:
    """Those that Kibitz listens on, unless its address is fixed."""
    is_open = is_everywhere(settings.LISTEN_HOST) and not settings.KIBITZ_URL
    return networks.networks() if is_open else []


def choose(address: str) -> None:
    """For every club. An empty address leaves it to Kibitz again."""
    offered = [each.address for each in on_offer()]
    if not offered or address not in ("", *offered):
        message = say("address_not_offered", "Kibitz cannot be reached at that address.")
        raise Conflict(message, "address")
    networks.keep_choice(address)


def client_address(request: HttpRequest) -> str:
    """Behind the TLS proxy it is the last forwarded address; earlier ones are the client's word."""
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    if settings.SECURE_PROXY_SSL_HEADER and _parse(forwarded):
        return forwarded
    return str(request.META.get("REMOTE_ADDR", ""))


def base_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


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
