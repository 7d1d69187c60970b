"""Public pages kept in memory, and checked against their version on every request.

For an event that check is one indexed query, so a page is never served after its event has changed.
"""

import gzip
import hashlib
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from leagues.core.audience import Audience
from leagues.core.loading import select
from leagues.core.naming import PLAYER_FIELDS
from leagues.core.publishing import digest
from leagues.models.versioned import Versioned

Response = TypeVar("Response", bound=HttpResponseBase)
Handler = Callable[[HttpRequest], HttpResponseBase]
Key = tuple[str | None, ...]
Query = tuple[str, Sequence[Any]]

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
    """The queries that a page rests on, and a digest of the rows they gave."""

    queries: Sequence[Query]
    seen: str

    def holds(self) -> bool:
        return _read(self.queries) == self.seen


def _read(queries: Sequence[Query]) -> str:
    return digest([select(sql, *parameters) for sql, parameters in queries])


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
    sql = f"SELECT version, published_version FROM {row._meta.db_table} WHERE id = %s"
    seen = digest([[(row.version, row.published_version)]])
    vars(response)["stamp"] = Stamp([(sql, [row.pk])], seen)
    return response


def cache_public_download(response: Response, audience: Audience) -> Response:
    """Mark a season's or ratings' file as the same for every visitor until its figures change.

    Call it in the consistent read that made the file. A saved deal alone leaves it standing.
    """
    if audience.public:
        club, versions = audience.club, ("pk", "version", "published_version")
        sources = (
            club.seasons.values_list(*versions),
            club.histories.values_list(*versions),
            club.events.filter(public=True).values_list("pk", "name", "date"),
            club.players.values_list(*PLAYER_FIELDS, "categories"),
        )
        queries = [rows.order_by("pk").query.sql_with_params() for rows in sources]
        vars(response)["stamp"] = Stamp(queries, _read(queries))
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
