"""Tables as CSV or XLSX."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import (
    OpenApiParameter,
    OpenApiResponse,
    extend_schema,
)
from rest_framework.request import Request

from leagues.api.base import CLUB, EVENT, FAULTS, ApiView, Method
from leagues.api.errors import Error
from leagues.models import Role
from leagues.transfer.display import exports
from leagues.transfer.spreadsheets.writing import CONTENT_TYPES


def _download(summary: str, role: Role) -> Callable[[Method], Method]:
    """Describe a handler whose answer is a table in the format that its address names."""
    format = OpenApiParameter("kind", str, OpenApiParameter.PATH, enum=list(CONTENT_TYPES))
    files = {(200, kind.partition(";")[0]): OpenApiTypes.BINARY for kind in CONTENT_TYPES.values()}
    faults = {code: OpenApiResponse(Error, text) for code, text in FAULTS.items()}
    return extend_schema(
        summary=summary,
        parameters=[format],
        responses={**files, **faults},
        extensions={"x-least-role": role.value},
    )


class PlayersDownloadView(ApiView):
    @_download("Download the players", Role.DIRECTOR)
    def get(self, request: Request, kind: str, **_: Any) -> HttpResponse:
        return exports.players_download(self.club(Role.DIRECTOR), kind)


class ClubResultsDownloadView(ApiView):
    @_download("Download all of a club's results", Role.DIRECTOR)
    def get(self, request: Request, kind: str, **_: Any) -> HttpResponse:
        return exports.results_download(self.club(Role.DIRECTOR), kind)


class ResultsDownloadView(ApiView):
    @_download("Download an event's results", Role.SCORER)
    def get(self, request: Request, kind: str, **_: Any) -> HttpResponse:
        return exports.results_download(self.event(Role.SCORER), kind)


class StandingsDownloadView(ApiView):
    @_download("Download an event's standings", Role.SCORER)
    def get(self, request: Request, kind: str, **_: Any) -> HttpResponse:
        return exports.standings_download(self.event(Role.SCORER), kind)


urlpatterns = [
    path(CLUB + "downloads/players.<slug:kind>", PlayersDownloadView.as_view()),
    path(CLUB + "downloads/results.<slug:kind>", ClubResultsDownloadView.as_view()),
    path(EVENT + "downloads/results.<slug:kind>", ResultsDownloadView.as_view()),
    path(EVENT + "downloads/standings.<slug:kind>", StandingsDownloadView.as_view()),
]
