"""Public pages kept in memory, and checked against their version on every request.

That check is one indexed query, so a page is never served after its event has changed.
"""

import gzip
import hashlib
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from leagues.models.versioned import Versioned

Response = TypeVar("Response", bound=HttpResponseBase)
Handler = Callable[[HttpRequest], HttpResponseBase]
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


@dataclass(frozen=True)
class Stamp:
    table: str
    pk: int
    versions: tuple[int, int]

    def holds(self) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT version, published_version FROM {self.table} WHERE id = %s", [self.pk]
            )
            return bool(cursor.fetchone() == self.versions)


@dataclass(frozen=True)
class Page:
    body: bytes
    headers: dict[str, str]
    stamp: Stamp
    expires: float
    redrawing: threading.Lock = field(default_factory=threading.Lock)

    def is_current(self) -> bool:
        return self.expires > time.monotonic() and self.stamp.holds()

    @cached_property
    def packed(self) -> bytes:
        return gzip.compress(self.body, 5, mtime=0)

    def answer(self, request: HttpRequest) -> HttpResponse:
        if self.headers["ETag"] in request.META.get("HTTP_IF_NONE_MATCH", ""):
            response = HttpResponse(status=304, headers=self.headers)
        elif "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            response = HttpResponse(self.packed, headers=self.headers)
            response["Content-Encoding"] = "gzip"
        else:
            response = HttpResponse(self.body, headers=self.headers)
        if response.status_code == 200:
            response["Content-Length"] = len(response.content)
        return response


class Pages:
    """The oldest pages go first when memory is used up."""

    def __init__(self) -> None:
        self.kept: OrderedDict[Key, Page] = OrderedDict()
        self.size = 0
        self.lock = threading.Lock()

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
    return len(page.body) + sum(len(part or "") for part in key) + 2000


def cache_until_changed(response: Response, row: Versioned) -> Response:
    """Mark a response as the same for every reader until `row`'s versions move.

    Read `row` before anything the response shows, so that the page is never older than its stamp.
    """
    stamp = Stamp(row._meta.db_table, row.pk, (row.version, row.published_version))
    vars(response)["stamp"] = stamp
    return response


def page_cache(get_response: Handler) -> Handler:
    """The outermost middleware: a hit skips all the others, and replays their headers."""
    pages = Pages()

    def draw(request: HttpRequest, key: Key) -> HttpResponseBase:
        response = get_response(request)
        page = _as_page(response)
        pages.keep(key, page)
        return page.answer(request) if page else response

    def middleware(request: HttpRequest) -> HttpResponseBase:
        meta = request.META
        if request.method != "GET" or "HTTP_AUTHORIZATION" in meta:
            return get_response(request)
        language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
        key = (language, *map(meta.get, VARYING))
        while page := pages.kept.get(key):
            if page.is_current():
                return page.answer(request)
            # One reader has the page redrawn, and the crowd waits for that instead of joining in.
            with page.redrawing:
                if pages.kept.get(key) is page:
                    return draw(request, key)
        return draw(request, key)

    return middleware


def _as_page(response: HttpResponseBase) -> Page | None:
    stamp = vars(response).get("stamp")
    if not stamp or not isinstance(response, HttpResponse):
        return None
    if response.status_code != 200 or response.cookies:
        return None
    response["ETag"] = f'W/"{hashlib.blake2b(response.content, digest_size=12).hexdigest()}"'
    response["Cache-Control"] = "no-cache"
    response["Vary"] = "Accept-Encoding, Accept-Language, Authorization, Cookie"
    del response["Content-Length"]
    return Page(response.content, dict(response.headers), stamp, time.monotonic() + LONGEST_SECONDS)
