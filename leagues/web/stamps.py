"""What a cached page rests on. Views stamp their responses, and `cache.py` keeps those."""

from dataclasses import dataclass
from typing import Any, TypeVar

from django.http import HttpResponseBase

from leagues.core.audience import Audience
from leagues.core.naming import PLAYER_FIELDS
from leagues.core.publishing import digest
from leagues.core.revisions import STATE_OF_CLUB
from leagues.core.statements import Statement, run_together
from leagues.models import Club
from leagues.models.versioned import Versioned

Response = TypeVar("Response", bound=HttpResponseBase)
Queries = tuple[tuple[str, tuple[Any, ...]], ...]


@dataclass(frozen=True)
class Stamp:
    """The queries that a page rests on, and a digest of the rows they gave."""

    queries: Queries
    seen: str

    def holds(self) -> bool:
        return not self.queries or read(self.queries) == self.seen


def read(queries: Queries) -> str:
    return digest(run_together(*(Statement(*query) for query in queries)))


def stamp_of(response: HttpResponseBase) -> Stamp | None:
    return vars(response).get("stamp")


def cache_for_good(response: Response) -> Response:
    """Mark a response that changes only with Kibitz itself."""
    vars(response)["stamp"] = Stamp((), "")
    return response


def cache_until_changed(response: Response, row: Versioned) -> Response:
    """Mark a response as the same for every reader until `row`'s versions move.

    Read `row` before anything the response shows, so that the page is never older than its stamp.
    """
    sql = f"SELECT version, published_version FROM {row._meta.db_table} WHERE id = %s"
    seen = digest([[(row.version, row.published_version)]])
    vars(response)["stamp"] = Stamp(((sql, (row.pk,)),), seen)
    return response


def cache_until_club_changes(response: Response, club: Club) -> Response:
    """Mark a response as the same for every reader until anything in the club changes.

    Call it in the consistent read that made the response. One that has a stamp keeps it.
    """
    if not stamp_of(response):
        query = f"{STATE_OF_CLUB} ORDER BY 1, 2", (club.pk,) * STATE_OF_CLUB.count("%s")
        _stamp_now(response, (query,))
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
        _stamp_now(response, tuple(rows.order_by("pk").query.sql_with_params() for rows in sources))
    return response


def _stamp_now(response: HttpResponseBase, queries: Queries) -> None:
    vars(response)["stamp"] = Stamp(queries, read(queries))
