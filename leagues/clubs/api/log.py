"""Who changed what, the latest first."""

from rest_framework import serializers as out

from games.messages import from_json
from leagues.api.base import CLUB, EVENT, SCORECARD, ApiView, operation
from leagues.api.shapes import Json, ModelOutput, attributes, page_of
from leagues.core.naming import wording_for
from leagues.models import LogEntry, Role


class Logged(ModelOutput):
    user = out.CharField(allow_null=True)
    player = out.IntegerField(allow_null=True, help_text="Who acted by their personal link.")
    summary = out.CharField()
    scorecard = out.IntegerField(allow_null=True)

    class Meta:
        model = LogEntry
        fields = ("id", "at", "from_table", "from_visitor", "action", "before", "after")


def describe(rows: list[LogEntry]) -> list[Json]:
    if not rows:
        return []
    summaries = [from_json(row.summary) for row in rows]
    words = wording_for(summaries, rows[0].club_id)
    return [
        attributes(
            row,
            Logged,
            user=row.user.username if row.user else None,
            player=row.player_id,
            summary=words(summary),
            scorecard=row.scorecard_id,
        )
        for row, summary in zip(rows, summaries, strict=True)
    ]


class ClubLogView(ApiView, at=CLUB + "log/"):
    @operation("Read a club's log", page_of(Logged), role=Role.DIRECTOR)
    def get(self) -> Json:
        return self.page(self.club.log.select_related("user"), describe)


class EventLogView(ApiView, at=EVENT + "log/"):
    @operation("Read an event's log", page_of(Logged), role=Role.SCORER)
    def get(self) -> Json:
        return self.page(self.event.log.select_related("user"), describe)


class ScorecardLogView(ApiView, at=SCORECARD + "log/"):
    @operation("Read a scorecard's log", page_of(Logged), role=Role.SCORER)
    def get(self) -> Json:
        return self.page(self.scorecard.log.select_related("user"), describe)
