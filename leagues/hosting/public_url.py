"""Reading KIBITZ_URL. The settings import this, so it uses nothing that needs them."""

import re
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}


def as_origin(given: str) -> str:
    """The address as browsers write it in `Host` and `Origin`, or "" if none is given."""
    if not given.strip():
        return ""
    try:
        parts = urlsplit(given.strip())
        port = parts.port
    except ValueError:
        raise _refusal() from None
    if parts.scheme not in DEFAULT_PORTS or not parts.hostname or "@" in parts.netloc:
        raise _refusal()
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise _refusal("Kibitz cannot be served under a path, so give it a name of its own.")
    host = f"[{parts.hostname}]" if ":" in parts.hostname else _in_ascii(parts.hostname)
    is_usual = port in (None, DEFAULT_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}" + ("" if is_usual else f":{port}")


def _in_ascii(name: str) -> str:
    try:
        encoded = name.encode("idna")
        # Python turns “ß” into “ss”, where browsers keep it: that would be someone else's name.
        is_exact = name.isascii() or encoded.decode("idna") == name
    except UnicodeError:
        is_exact = False
    if not is_exact or not re.fullmatch(rb"[a-z0-9.-]+", encoded):
        raise _refusal("Write its name in a-z, digits and hyphens, or in its xn-- form.")
    return encoded.decode().removesuffix(".")


def _refusal(advice: str = "") -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"KIBITZ_URL must look like https://scores.example.org. {advice}".strip()
    )
