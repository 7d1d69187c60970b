"""Fixtures and their boards. Each write here carries the fixture's `version`."""

from django.http import Http404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as out
from rest_framework.response import Response

from leagues.api.base import EVENT, ApiView, Decorator, operation
from leagues.api.fields import LARGEST_ID, Checked, Day, Id, ListOf, Text
from leagues.api.shapes import Json, PageQuery, Shape, page_of
from leagues.models import LONGEST_NAME, Fixture, Scorecard
from leagues.scorecards.api.answers import FixtureDetails, describe_fixture, describe_fixtures
from leagues.scorecards.api.scorecards import (
    NewResult,
    ScorecardChange,
    ScorecardWrite,
    scorecard_write,
)
from leagues.scorecards.services import scorekeeping
from leagues.scorecards.services.opening import open_scorecard
from leagues.teams.services import fixtures, line_ups
from scoring.fixtures.rules import LARGEST_BOARD
from scoring.results import RESULT_KINDS
from scoring.schema import list_of

FIXTURE = "fixtures/<id:scorecard>/"
FILTERS = {"round": "round__number", "entry": "seats__entry", "state": "state"}


@extend_schema_field(list_of({"type": "number"}, minItems=2, maxItems=2))
class FixtureScore(Checked):
    pass


class NewBoard(NewResult):
    """A side that is left out keeps its players, and an empty one gives the board away.

    A result is optional, and given as for any scorecard.
    """

    home = ListOf(Id(), LARGEST_BOARD, required=False, help_text="Players.")
    away = ListOf(Id(), LARGEST_BOARD, required=False)


class NewFixtureResult(ScorecardChange):
    """Give one of `totals` and `absent`. It takes the place of the boards."""

    totals = FixtureScore(required=False, allow_null=True, help_text="Home, then away.")
    absent = ListOf(Id(), 2, required=False, allow_null=True, help_text="Entries.")


class FixtureChanges(ScorecardChange):
    date = Day(required=False)
    venue = Text(LONGEST_NAME, required=False, allow_blank=True)


class Postponement(ScorecardChange):
    date = Day(default=None, allow_null=True, help_text="The new one, if it is known.")


class Decision(ScorecardChange):
    winner = Id(help_text="The entry that goes on.")


class FixtureQuery(PageQuery):
    round = out.IntegerField(required=False, min_value=1, max_value=10**6)
    entry = out.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    state = out.ChoiceField(Scorecard.State.values, required=False)
    overdue = out.BooleanField(default=False, help_text="Only those past their day with no result.")


def fixture_write(summary: str, body: Shape | None = None) -> Decorator:
    return scorecard_write(summary, body, FixtureDetails)


class FixturesView(ApiView, at=EVENT + "fixtures/"):
    @operation("List a team event's fixtures", page_of(FixtureDetails), query=FixtureQuery)
    def get(self) -> Json:
        asked, standing = self.query, fixtures.fixtures_of(self.event)
        rows = standing.filter(**{FILTERS[name]: asked[name] for name in asked.keys() & FILTERS})
        if asked["overdue"]:
            rows = rows.filter(pk__in=fixtures.overdue_fixtures(self.event.club).values("pk"))
        ids = rows.values_list("pk", flat=True)
        return self.page(ids, lambda ids: describe_fixtures(standing.filter(pk__in=ids)))


class FixtureBase(ScorecardWrite):
    def find(self) -> None:
        if not Fixture.objects.filter(pk=self.scorecard.pk).exists():
            raise Http404

    def read(self, query: Shape | None, body: Shape | None) -> None:
        if query or body:
            super().read(query, body)


class FixtureView(FixtureBase, at=FIXTURE):
    @operation("Read a fixture", FixtureDetails)
    def get(self) -> Response:
        opened = open_scorecard(self.scorecard.pk)
        self.event = opened.scorecard.event
        return self.cached(describe_fixture(opened))

    @fixture_write("Give a fixture another day or venue", FixtureChanges)
    def patch(self) -> Json:
        day, venue = self.body.get("date"), self.body.get("venue")
        moved = fixtures.move_fixture(self.scorecard, self.change, day=day, venue=venue)
        return describe_fixture(moved)


class BoardView(FixtureBase, at=FIXTURE + "boards/<id:number>/"):
    @fixture_write("Name a board's players, and give its result", NewBoard)
    def put(self) -> Json:
        """Whoever has no team is signed on the night. Another team's player is refused."""
        home, away = self.body.pop("home", None), self.body.pop("away", None)
        result = (
            self.body if any(self.body.get(kind) is not None for kind in RESULT_KINDS) else None
        )
        number, change = self.kwargs["number"], self.change
        return describe_fixture(
            line_ups.save_board(self.scorecard, number, change, home=home, away=away, result=result)
        )

    @fixture_write("Take the players and the result off a board")
    def delete(self) -> Json:
        number = self.kwargs["number"]
        return describe_fixture(line_ups.clear_board(self.scorecard, number, self.change))


class FixtureResultView(FixtureBase, at=FIXTURE + "result/"):
    @fixture_write("Hand in only a fixture's score, or a walkover", NewFixtureResult)
    def put(self) -> Json:
        return describe_fixture(scorekeeping.save_result(self.scorecard, self.body, self.change))

    @fixture_write("Take back a fixture's score, walkover or decision")
    def delete(self) -> Json:
        return describe_fixture(scorekeeping.reopen_match(self.scorecard, self.change))


class PostponeFixtureView(FixtureBase, at=FIXTURE + "postpone/"):
    @fixture_write("Postpone a fixture", Postponement)
    def post(self) -> Json:
        day = self.body["date"]
        return describe_fixture(fixtures.postpone_fixture(self.scorecard, day, self.change))


class DecideFixtureView(FixtureBase, at=FIXTURE + "decide/"):
    @fixture_write("Say who goes on from a level cup tie", Decision)
    def post(self) -> Json:
        winner = self.body["winner"]
        return describe_fixture(fixtures.decide_fixture(self.scorecard, winner, self.change))
