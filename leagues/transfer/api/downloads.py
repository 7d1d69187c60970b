"""Figures as CSV or XLSX, for the same roles as on the pages."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as out

from leagues.api.base import CLUB, EVENT, ApiView, Decorator, operation
from leagues.core.access import ROLES_FROM
from leagues.core.audience import Audience
from leagues.core.versions import consistent_read
from leagues.events.services.stages import MOST_STAGES
from leagues.models import Role
from leagues.ratings.display.ratings import ratings_download, records_download
from leagues.seasons.api import SEASON, CategoryQuery
from leagues.seasons.display.published import visible_seasons
from leagues.seasons.display.seasons import season_download
from leagues.transfer.display import exports
from leagues.transfer.display.event_exports import EXPORTS, table_download
from leagues.transfer.spreadsheets.writing import CONTENT_TYPES
from leagues.web.stamps import cache_public_download

RATINGS = CLUB + "ratings/<slug:game>/"
KIND = OpenApiParameter("kind", str, OpenApiParameter.PATH, enum=list(CONTENT_TYPES))
TABLE = OpenApiParameter("table", str, OpenApiParameter.PATH, enum=list(EXPORTS))
MEDIA_TYPES = [each.partition(";")[0] for each in CONTENT_TYPES.values()]


class StageQuery(out.Serializer[Any]):
    stage = out.IntegerField(
        min_value=1, max_value=MOST_STAGES, required=False, help_text="Default: overall."
    )


def download(summary: str, *parameters: OpenApiParameter, **more: Any) -> Decorator:
    more |= {"parameters": [KIND, *parameters], "media_types": MEDIA_TYPES}
    return operation(summary, OpenApiTypes.BINARY, **more)


class Download(ApiView):
    @property
    def kind(self) -> str:
        return str(self.kwargs["kind"])

    @property
    def audience(self) -> Audience:
        """Below a director, figures come from public events only."""
        return Audience(self.club, public=self.role not in ROLES_FROM[Role.DIRECTOR])


class PlayersDownloadView(Download, at=CLUB + "downloads/players.<slug:kind>"):
    @download("Download the players", role=Role.DIRECTOR)
    def get(self) -> HttpResponse:
        return exports.players_download(self.club, self.kind)


class ClubResultsDownloadView(Download, at=CLUB + "downloads/results.<slug:kind>"):
    @download("Download all of a club's results", role=Role.DIRECTOR)
    def get(self) -> HttpResponse:
        return exports.results_download(self.club, self.kind)


class RecordsDownloadView(Download, at=CLUB + "downloads/records.<slug:kind>"):
    @download("Download a club's records", role=Role.DIRECTOR)
    @consistent_read()
    def get(self) -> HttpResponse:
        return records_download(self.audience, self.kind)


class RatingsDownloadView(Download, at=RATINGS + "downloads/ratings.<slug:kind>"):
    @download("Download a club's ratings in one game")
    @consistent_read()
    def get(self) -> HttpResponse:
        file = ratings_download(self.audience, self.kwargs["game"], self.kind)
        return cache_public_download(file, self.audience)


class SeasonDownloadView(Download, at=SEASON + "downloads/standings.<slug:kind>"):
    def find(self) -> None:
        self.season = visible_seasons(self.audience).get(slug=self.kwargs["season"])

    @download("Download a season's standings", query=CategoryQuery)
    @consistent_read()
    def get(self) -> HttpResponse:
        self.find()  # Again in this read, which the cached file is stamped with.
        file = season_download(self.request, self.audience, self.season, self.kind)
        return cache_public_download(file, self.audience)


class ResultsDownloadView(Download, at=EVENT + "downloads/results.<slug:kind>"):
    @download("Download an event's results", role=Role.SCORER)
    def get(self) -> HttpResponse:
        return exports.results_download(self.event, self.kind)


class StandingsDownloadView(Download, at=EVENT + "downloads/standings.<slug:kind>"):
    @download("Download an event's standings", query=StageQuery, role=Role.SCORER)
    def get(self) -> HttpResponse:
        return exports.standings_download(self.event, self.kind, self.query.get("stage"))


# Last, since its address also fits the two above.
class EventDownloadView(Download, at=EVENT + "downloads/<slug:table>.<slug:kind>"):
    @download(
        "Download an event's entries, draw, cross table, fixtures or averages",
        TABLE,
        role=Role.SCORER,
    )
    def get(self) -> HttpResponse:
        return table_download(self.event, self.kwargs["table"], self.kind)
