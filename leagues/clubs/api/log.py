"""Who changed what, the latest first."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers as out
from rest_framework.request import Request
from rest_framework.response import Response

from games.messages import from_json
from leagues.api.base import CLUB, EVENT, SCORECARD, ApiView, attributes, operation
from leagues.api.fields import Output
from leagues.api.paging import PageQuery, page, page_of
from leagues.core.naming import wording_for
from leagues.models import LogEntry, Role


class Logged(Output):
    id = out.IntegerField()
    at = out.DateTimeField()
    user = out.CharField(allow_null=True)
    from_table = out.BooleanField()
    action = out.CharField()
    summary = out.CharField()
    scorecard = out.IntegerField(allow_null=True)
    before = out.JSONField(allow_null=True)
    after = out.JSONField(allow_null=True)


def describe(rows: list[LogEntry]) -> list[dict[str, Any]]:
    if not rows:
        return []
    summaries = [from_json(row.summary) for row in rows]
    words = wording_for(summaries, rows[0].club_id)
    return [
        attributes(
            row,
            Logged,
            user=row.user.username if row.user else None,
            summary=words(summary),
            scorecard=row.scorecard_id,
        )
        for row, summary in zip(rows, summaries, strict=True)
    ]


def log_page(view: ApiView, rows: QuerySet[LogEntry]) -> Response:
    return page(view, rows.select_related("user"), describe)


class ClubLogView(ApiView):
    @operation("Read a club's log", page_of(Logged), query=[PageQuery], role=Role.DIRECTOR)
    def get(self, request: Request, **_: Any) -> Response:
        return log_page(self, self.club(Role.DIRECTOR).log.all())


class EventLogView(ApiView):
    @operation("Read an event's log", page_of(Logged), query=[PageQuery], role=Role.SCORER)
    def get(self, request: Request, **_: Any) -> Response:
        return log_page(self, self.event(Role.SCORER).log.all())


class ScorecardLogView(ApiView):
    @operation("Read a scorecard's history", page_of(Logged), query=[PageQuery], role=Role.SCORER)
    def get(self, request: Request, **_: Any) -> Response:
        return log_page(self, self.scorecard(Role.SCORER).log.all())


urlpatterns = [
    path(CLUB + "log/", ClubLogView.as_view(), name="club_log"),
    path(EVENT + "log/", EventLogView.as_view(), name="event_log"),
    path(SCORECARD + "log/", ScorecardLogView.as_view(), name="scorecard_log"),
]
