"""Drawing a whole season."""

from games.errors import Refusal
from games.messages import say
from leagues.api.base import EVENT, operation
from leagues.api.fields import Day, ListOf, Slug, Whole, texts
from leagues.api.shapes import Input, Json, Output
from leagues.core.naming import wording_for
from leagues.core.versions import consistent_read
from leagues.models import Role
from leagues.rounds.api import RoundsBase, WholeRound
from leagues.teams.services.schedule import schedule_season
from scoring.schedule.days import Rhythm


class NewSchedule(Input):
    first_day = Day()
    every_days = Whole(1, 366, default=7)
    skip = ListOf(Day(), 1000, default=list, help_text="Match days to leave out.")
    together_with = ListOf(
        Slug(), 50, default=list, help_text="Other divisions, to be drawn in the same plan."
    )


class DrawnSeason(Output):
    rounds = WholeRound(many=True, help_text="Of this event.")
    warnings = texts(help_text="Each venue that is booked twice, and what else to check.")


class ScheduleView(RoundsBase, at=EVENT + "schedule/"):
    @operation(
        "Draw a team event's whole round robin",
        DrawnSeason,
        body=NewSchedule,
        status=201,
        role=Role.DIRECTOR,
    )
    def post(self) -> Json:
        """It keeps clear of the days on which the club's other fixtures take a venue."""
        event, slugs = self.event, set(self.body.pop("together_with")) - {self.event.slug}
        others = list(event.club.events.filter(slug__in=slugs))
        if len(others) < len(slugs):
            raise Refusal(say("unknown_event", "The club has no such event."), "together_with")
        drawn = schedule_season([event, *others], Rhythm(**self.body), self.user)
        with consistent_read():
            rounds = list(map(self.describe, drawn.rounds[event.pk]))
        wording = wording_for(drawn.warnings, event.club_id)
        return {"rounds": rounds, "warnings": list(map(wording, drawn.warnings))}
