"""Public pages kept in memory, and checked against their stamp on every request.

That check is one indexed query, so a page is never served after what it shows has changed.
"""

import gzip
import hashlib
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase, parse_cookie

from leagues.web.stamps import Stamp, cache_for_good, stamp_of

Handler = Callable[[HttpRequest], HttpResponseBase]
Environ = Mapping[str, Any]
Key = tuple[str | None, ...]

MOST_BYTES = 64 * 1024 * 1024
# Pages expire anyway, since things such as today's date change without a new version.
LONGEST_SECONDS = 60
VARYING = (
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_HOST",
    "HTTP_ACCEPT",
    "HTTP_ACCEPT_LANGUAGE",
    "HTTP_X_FORWARDED_PROTO",
)
OWN_FILES = "/static/kibitz/"
VARY = "Accept-Encoding, Accept-Language, Authorization, Cookie"
# Under this name a server hands the application the `Pages` that it answers from itself.
SHARED_PAGES = "kibitz.pages"


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes = b""

    @classmethod
    def of(cls, body: bytes, headers: dict[str, str]) -> "Reply":
        return cls(200, headers | {"Content-Length": str(len(body))}, body)

    @cached_property
    def raw_headers(self) -> list[tuple[bytes, bytes]]:
        return [(name.encode(), value.encode("latin-1")) for name, value in self.headers.items()]


@dataclass(frozen=True)
class Page:
    """One that asked who is logged in is `for_guests`, and only those with no session share it."""

    plain: Reply
    packed: Reply
    unchanged: Reply
    stamp: Stamp
    for_guests: bool
    expires: float
    redrawing: threading.Lock = field(default_factory=threading.Lock)

    @property
    def has_expired(self) -> bool:
        return self.expires <= time.monotonic()

    def suits(self, environ: Environ) -> bool:
        return not (self.for_guests and _has_session(environ))

    def reply(self, environ: Environ) -> Reply:
        if self.plain.headers["ETag"] in environ.get("HTTP_IF_NONE_MATCH", ""):
            return self.unchanged
        return self.packed if "gzip" in environ.get("HTTP_ACCEPT_ENCODING", "") else self.plain

    def answer(self, request: HttpRequest) -> HttpResponse:
        reply = self.reply(request.META)
        return HttpResponse(reply.body, status=reply.status, headers=reply.headers)


class Pages:
    """The oldest pages go first when memory is used up."""

    def __init__(self) -> None:
        self.kept: OrderedDict[Key, Page] = OrderedDict()
        self.size = 0
        self.lock = threading.Lock()

    def find(self, environ: Environ) -> Page | None:
        """The page for this request, if its stamp still holds. That is for the caller to check."""
        page = self.kept.get(key) if (key := _key(environ)) else None
        return page if page and page.suits(environ) and not page.has_expired else None

    def keep(self, key: Key, page: Page | None) -> None:
        with self.lock:
            if replaced := self.kept.pop(key, None):
                self.size -= _weight(key, replaced)
            if page:
                self.kept[key] = page
                self.size += _weight(key, page)
            while self.size > MOST_BYTES:
                self.size -= _weight(*self.kept.popitem(last=False))


def _weight(key: Key, page: Page) -> int:
    return len(page.plain.body) + len(page.packed.body) + sum(len(p or "") for p in key) + 6000


def _key(environ: Environ) -> Key | None:
    if environ["REQUEST_METHOD"] != "GET" or "HTTP_AUTHORIZATION" in environ:
        return None
    return (_cookie(environ, settings.LANGUAGE_COOKIE_NAME), *map(environ.get, VARYING))


def _cookie(environ: Environ, name: str) -> str | None:
    return parse_cookie(cookies).get(name) if (cookies := environ.get("HTTP_COOKIE")) else None


def _has_session(environ: Environ) -> bool:
    return _cookie(environ, settings.SESSION_COOKIE_NAME) is not None


def page_cache(get_response: Handler) -> Handler:
    """The outermost middleware: a hit skips all the others, and replays their headers."""
    own_pages = Pages()

    def draw(request: HttpRequest, pages: Pages, key: Key) -> HttpResponseBase:
        response = get_response(request)
        page = _as_page(request, response)
        pages.keep(key, page if page and page.suits(request.META) else None)
        return page.answer(request) if page else response

    def middleware(request: HttpRequest) -> HttpResponseBase:
        pages: Pages = request.META.get(SHARED_PAGES, own_pages)
        if not (key := _key(request.META)):
            return get_response(request)
        while page := pages.kept.get(key):
            if not page.suits(request.META):
                return get_response(request)
            if not page.has_expired and page.stamp.holds():
                return page.answer(request)
            # One reader has the page redrawn, and the crowd waits for that instead of joining in.
            with page.redrawing:
                if pages.kept.get(key) is page:
                    return draw(request, pages, key)
        return draw(request, pages, key)

    return middleware


def keep_styles_and_scripts(get_response: Handler) -> Handler:
    """Goes around WhiteNoise, which compresses only collected files. The page cache does it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.method != "GET" or not request.path.startswith(OWN_FILES) or settings.DEBUG:
            return response
        if response.status_code != 200 or not isinstance(response, FileResponse):
            return response
        with cast(Any, response.file_to_stream) as file:
            return cache_for_good(HttpResponse(file.read(), headers=response.headers))

    return middleware


def _as_page(request: HttpRequest, response: HttpResponseBase) -> Page | None:
    stamp = stamp_of(response)
    if not stamp or not isinstance(response, HttpResponse):
        return None
    if response.status_code != 200 or response.cookies:
        return None
    if "no-store" in response.get("Cache-Control", ""):
        return None
    body, for_guests = response.content, hasattr(request, "session") and request.session.accessed
    response["ETag"] = f'W/"{hashlib.blake2b(body, digest_size=12).hexdigest()}"'
    response.setdefault("Cache-Control", "no-cache")
    response["Vary"] = VARY if stamp.queries else "Accept-Encoding"
    del response["Content-Length"]
    headers = dict(response.headers)
    return Page(
        Reply.of(body, headers),
        Reply.of(gzip.compress(body, 5, mtime=0), headers | {"Content-Encoding": "gzip"}),
        Reply(304, headers),
        stamp,
        for_guests,
        time.monotonic() + LONGEST_SECONDS,
    )
