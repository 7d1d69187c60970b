from collections.abc import Sequence

from rest_framework import serializers as out
from rest_framework.response import Response

from games.errors import Refusal
from games.messages import from_json, say
from leagues.api.base import EVENT, ApiView, operation
from leagues.api.fields import (
    Day,
    EntryOrSide,
    Flag,
    Id,
    ListOf,
    Whole,
    entry_sides,
    numbers,
    texts,
)
from leagues.api.shapes import ConfirmQuery, Input, Json, ModelOutput, Output, page_of
from leagues.core.naming import event_wording
from leagues.core.records import load_event
from leagues.core.versions import consistent_read
from leagues.decks import services as decks
from leagues.models import Event, Role, Round, Scorecard, SitOut
from leagues.models.rounds import RoundNames
from leagues.rounds.services import brackets, clock, round_changes, rounds
from leagues.scorecards.api.answers import (
    FixtureDetails,
    ScorecardDetails,
    describe_fixtures,
    describe_scorecards,
    in_order_of_play,
)
from scoring.formats.turnout import Turnout

ROUND = EVENT + "rounds/<id:number>/"


class NewRound(Input):
    number = Whole(1, 10**6, help_text="The next round's, so that a double press draws once.")
    tables = ListOf(
        ListOf(EntryOrSide()),
        required=False,
        help_text="A draw by hand: entries in seat order, or sides.",
    )
    byes = ListOf(Id(), required=False)
    absent = ListOf(Id(), required=False)
    present = ListOf(
        Id(), required=False, help_text="Without `tables`: draw only these. The rest are absent."
    )
    rested = ListOf(
        Id(),
        required=False,
        help_text="Excused. With `present` it defaults to those who have asked to sit out.",
    )
    seed = Whole(0, 2**31 - 1, required=False, help_text="An earlier draw's, to repeat it.")
    confirm = Flag(
        default=True,
        help_text="If false, a tie at the cut or an open check-in is 409, not a warning.",
    )


class RoundChanges(Input):
    date = Day()


class Swap(Input):
    entries = ListOf(Id(), 2, min_length=2)


class Clock(Input):
    minutes = Whole(clock.MINUTES.least, clock.MINUTES.most)


class RoundSummary(ModelOutput):
    stage = out.IntegerField(source="stage.number")
    name = out.CharField(source="__str__", help_text="“Round 2”, or in a bracket “Final”.")

    class Meta:
        model = Round
        fields = ("number", "date", "by_hand", "seed", "clock_ends_at")


class WholeRound(RoundSummary):
    scorecards = ScorecardDetails(many=True, help_text="In a team event, the boards.")
    fixtures = FixtureDetails(many=True, help_text="Empty unless it is a team event.")
    byes = numbers()
    rested = numbers()
    absent = numbers()
    warnings = texts(help_text="What the draw had to give up.")


class ReadyMatch(Output):
    round = out.IntegerField()
    entries = numbers()
    sides = entry_sides()


class Queue(Output):
    playing = ScorecardDetails(many=True)
    waiting = ScorecardDetails(many=True, help_text="Someone is still at another table.")
    ready = ReadyMatch(many=True, help_text="Bracket matches that could be opened now.")


class RoundsBase(ApiView):
    def find(self) -> None:
        if "number" in self.kwargs:
            self.round = self.event.rounds.get(number=self.kwargs["number"])

    def describe(self, round_: Round) -> Json:
        event = round_.event
        with consistent_read():
            if event.fixture:
                fixtures = describe_fixtures(round_.scorecards.matches())
                scorecards = [board for each in fixtures for board in each["boards"]]
            else:
                fixtures, scorecards = [], describe_scorecards(round_.scorecards.all())
            sit_outs = list(round_.sit_outs.values_list("kind", "entry"))
        warnings = from_json(round_.warnings)
        if self.public:  # The check-in is for staff only.
            warnings = [each for each in warnings if each.code != "not_checked_in"]
        if warnings:
            warnings = list(map(event_wording(event, public=self.public), warnings))
        kinds = {
            "byes": SitOut.Kind.BYE,
            "rested": SitOut.Kind.RESTED,
            "absent": SitOut.Kind.ABSENT,
        }
        return {
            **RoundSummary(round_).data,
            "scorecards": scorecards,
            "fixtures": fixtures,
            **{name: [e for kind, e in sit_outs if kind == kinds[name]] for name in kinds},
            "warnings": warnings,
        }


class RoundsView(RoundsBase, at=EVENT + "rounds/"):
    @operation("List rounds", page_of(RoundSummary))
    def get(self) -> Json:
        names = RoundNames(self.event.pk)

        def describe(rows: Sequence[Round]) -> list[Json]:
            for round_ in rows:
                round_.names = names  # One query for all of them.
            return [RoundSummary(round_).data for round_ in rows]

        return self.page(self.event.rounds.select_related("stage"), describe)

    @operation("Draw the next round", WholeRound, body=NewRound, status=201, role=Role.DIRECTOR)
    def post(self) -> Json:
        """Outside free play, a draw by hand names every entry that is due to play."""
        event, given = self.event, self.body
        number, seed, confirm = given.pop("number"), given.pop("seed", None), given.pop("confirm")
        turnout = None
        if "present" in given:
            turnout = Turnout(given.pop("present"), given.pop("rested", None))
        if given.keys() == {"rested"}:
            message = say("tables_needed", "Say who is present too, or give the tables.")
            raise Refusal(message, "tables")
        if given and "tables" not in given:
            message = say("tables_needed", "A draw made by hand needs its tables too.")
            raise Refusal(message, "tables")
        by_hand = rounds.HandDraw(**given) if given else None
        drawn = rounds.draw_round(
            event, number, self.user, by_hand, turnout=turnout, seed=seed, confirm=confirm
        )
        return self.describe(drawn)


class RoundView(RoundsBase, at=ROUND):
    @operation("Read a round", WholeRound)
    def get(self) -> Response:
        return self.cached(self.describe(self.round))

    @operation("Move a round to another day", WholeRound, body=RoundChanges, role=Role.DIRECTOR)
    def patch(self) -> Json:
        return self.describe(round_changes.set_round_date(self.round, self.body["date"], self.user))

    @operation("Undo the last draw", query=ConfirmQuery, role=Role.DIRECTOR)
    def delete(self) -> None:
        round_changes.undo_round(self.event, self.round.number, self.user, **self.query)


class SwapView(RoundsBase, at=ROUND + "swap/"):
    @operation("Let two entries trade places", WholeRound, body=Swap, role=Role.DIRECTOR)
    def post(self) -> Json:
        one, other = self.body["entries"]
        swapped = round_changes.swap_seats(self.event, self.round.number, one, other, self.user)
        return self.describe(swapped)


class ClockView(RoundsBase, at=ROUND + "clock/"):
    @operation("Start the round's clock", RoundSummary, body=Clock, role=Role.SCORER)
    def put(self) -> Round:
        return clock.start_clock(self.round, self.body["minutes"], self.user)

    @operation("Stop the round's clock", role=Role.SCORER)
    def delete(self) -> None:
        clock.stop_clock(self.round, self.user)


class RoundDecksView(RoundsBase, at=ROUND + "hand-out-decks/"):
    @operation("Hand out decks to every table", WholeRound, role=Role.SCORER)
    def post(self) -> Json:
        decks.hand_out_round(self.round, self.user)
        return self.describe(self.round)


def describe_queue(event: Event) -> Json:
    states = (Scorecard.State.PLAYING, Scorecard.State.WAITING)
    with consistent_read():
        scorecards = describe_scorecards(in_order_of_play(event).filter(state__in=states))
        ready = brackets.ready_matches(load_event(event))
    return {
        **{
            state.value: [scorecard for scorecard in scorecards if scorecard["state"] == state]
            for state in states
        },
        "ready": [
            {"round": number, "entries": pairing.entries, "sides": pairing.sides}
            for number, pairing in ready
        ],
    }


class QueueView(ApiView, at=EVENT + "queue/"):
    @operation("See which matches are on, waiting or ready", Queue)
    def get(self) -> Response:
        return self.cached(describe_queue(self.event))

    @operation("Open every ready match without waiting for its round", Queue, role=Role.SCORER)
    def post(self) -> Json:
        brackets.open_ready_matches(self.event, self.user)
        return describe_queue(self.event)
