"""Drawing a whole season."""

from rest_framework import serializers as out

from games.errors import Refusal
from games.messages import Message, say
from leagues.api.base import EVENT, operation
from leagues.api.fields import Day, ListOf, Slug, Whole, texts
from leagues.api.shapes import Input, Json, Output
from leagues.core.naming import wording_for
from leagues.core.versions import consistent_read
from leagues.models import Event, Role
from leagues.rounds.api import RoundsBase, WholeRound
from leagues.teams.services.schedule import plan_schedule, schedule_season, take_schedule_back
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


class PlannedFixture(Output):
    event = out.CharField(help_text="Its slug.")
    date = out.DateField()
    home = out.IntegerField(help_text="An entry.")
    away = out.IntegerField()


class PlannedSeason(Output):
    fixtures = PlannedFixture(many=True)
    warnings = texts()


class ScheduleBase(RoundsBase):
    def events(self) -> list[Event]:
        slugs = set(self.body.pop("together_with")) - {self.event.slug}
        others = list(self.event.club.events.filter(slug__in=slugs))
        if len(others) < len(slugs):
            raise Refusal(say("unknown_event", "The club has no such event."), "together_with")
        return [self.event, *others]

    def worded(self, warnings: list[Message]) -> list[str]:
        wording = wording_for(warnings, self.event.club_id)
        wording.day_format = "Y-m-d"  # As in the request, and in the rounds beside them.
        return list(map(wording, warnings))


class ScheduleView(ScheduleBase, at=EVENT + "schedule/"):
    @operation(
        "Draw a team event's whole round robin",
        DrawnSeason,
        body=NewSchedule,
        status=201,
        role=Role.DIRECTOR,
    )
    def post(self) -> Json:
        """It keeps clear of the days on which the club's other fixtures take a venue."""
        events = self.events()
        drawn = schedule_season(events, Rhythm(**self.body), self.user)
        with consistent_read():
            rounds = list(map(self.describe, drawn.rounds[self.event.pk]))
        return {"rounds": rounds, "warnings": self.worded(drawn.warnings)}

    @operation("Take back every round, while nothing has been played", role=Role.DIRECTOR)
    def delete(self) -> None:
        take_schedule_back([self.event], self.user)


class SchedulePreviewView(ScheduleBase, at=EVENT + "schedule/preview/"):
    @operation(
        "See a schedule without drawing it", PlannedSeason, body=NewSchedule, role=Role.DIRECTOR
    )
    def post(self) -> Json:
        """The same request then draws these very fixtures, unless teams or venues have changed."""
        events = self.events()
        plan = plan_schedule(events, Rhythm(**self.body))
        fixtures = [
            {"event": event.slug, "date": day, "home": home, "away": away}
            for event in events
            for day, matches in plan.matches[event.pk].items()
            for home, away in matches
        ]
        return {"fixtures": fixtures, "warnings": self.worded(plan.warnings)}
