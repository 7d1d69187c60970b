from typing import Any

from django.urls import path
from rest_framework import serializers as out
from rest_framework.request import Request
from rest_framework.response import Response

from games.errors import Refusal
from games.messages import from_json, say
from leagues.api.base import EVENT, ApiView, attributes, operation
from leagues.api.fields import ConfirmQuery, Day, Id, Input, ListOf, Output, Whole, numbers, texts
from leagues.api.paging import PageQuery, page, page_of
from leagues.core.naming import event_wording
from leagues.core.records import load_event
from leagues.core.versions import consistent_read
from leagues.decks import services as decks
from leagues.models import Event, Role, Round, Scorecard, SitOut
from leagues.rounds.services import brackets, clock, round_changes, rounds
from leagues.scorecards.api.answers import Card, describe_scorecards, in_order_of_play

ROUND = EVENT + "rounds/<id:number>/"


class NewRound(Input):
    number = Whole(1, 10**6, help_text="The next round's, so that a double press draws once.")
    tables = ListOf(ListOf(Id()), required=False, help_text="A draw by hand, in seat order.")
    byes = ListOf(Id(), required=False)
    absent = ListOf(Id(), required=False)
    rested = ListOf(Id(), required=False)
    seed = Whole(0, 2**31 - 1, required=False, help_text="An earlier draw's, to repeat it.")


class RoundChanges(Input):
    date = Day()


class Swap(Input):
    entries = ListOf(Id(), 2, min_length=2)


class Clock(Input):
    minutes = Whole(clock.MINUTES.least, clock.MINUTES.most)


class RoundSummary(Output):
    number = out.IntegerField()
    stage = out.IntegerField()
    date = out.DateField()
    by_hand = out.BooleanField()
    seed = out.IntegerField()
    clock_ends_at = out.DateTimeField(allow_null=True)


class WholeRound(RoundSummary):
    scorecards = Card(many=True)
    byes = numbers()
    rested = numbers()
    absent = numbers()
    warnings = texts(help_text="What the draw had to give up.")


class ReadyMatch(Output):
    round = out.IntegerField()
    entries = numbers()


class Queue(Output):
    playing = Card(many=True)
    waiting = Card(many=True, help_text="Someone is still at another table.")
    ready = ReadyMatch(many=True, help_text="Bracket matches that could be opened now.")


def summarise(round_: Round) -> dict[str, Any]:
    return attributes(round_, RoundSummary, stage=round_.stage.number)


class RoundsBase(ApiView):
    def round(self, least: Role | None = None) -> Round:
        return self.event(least).rounds.get(number=self.kwargs["number"])

    def describe(self, round_: Round) -> dict[str, Any]:
        event = round_.event
        with consistent_read():
            scorecards = describe_scorecards(event, round_.scorecards.all())
            sit_outs = list(round_.sit_outs.values_list("kind", "entry"))
        warnings = from_json(round_.warnings)
        if warnings:
            warnings = list(map(event_wording(event, public=self.public), warnings))
        kinds = {
            "byes": SitOut.Kind.BYE,
            "rested": SitOut.Kind.RESTED,
            "absent": SitOut.Kind.ABSENT,
        }
        return {
            **summarise(round_),
            "scorecards": scorecards,
            **{name: [e for kind, e in sit_outs if kind == kinds[name]] for name in kinds},
            "warnings": warnings,
        }


class RoundsView(RoundsBase):
    @operation("List rounds", page_of(RoundSummary), query=[PageQuery])
    def get(self, request: Request, **_: Any) -> Response:
        rows = self.event().rounds.select_related("stage")
        return page(self, rows, lambda found: list(map(summarise, found)))

    @operation("Draw the next round", WholeRound, body=NewRound, status=201, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        """Outside free play, a draw by hand names every entry that is due to play."""
        event, given = self.event(Role.DIRECTOR), self.body(NewRound)
        number, seed = given.pop("number"), given.pop("seed", None)
        if given and "tables" not in given:
            message = say("tables_needed", "A draw made by hand needs its tables too.")
            raise Refusal(message, "tables")
        by_hand = rounds.HandDraw(**given) if given else None
        drawn = rounds.draw_round(event, number, self.user, by_hand, seed=seed)
        return Response(self.describe(drawn), 201)


class RoundView(RoundsBase):
    @operation("Read a round", WholeRound)
    def get(self, request: Request, **_: Any) -> Response:
        round_ = self.round()
        return self.cached(self.describe(round_), round_.event)

    @operation("Move a round to another day", WholeRound, body=RoundChanges, role=Role.DIRECTOR)
    def patch(self, request: Request, **_: Any) -> Response:
        round_, day = self.round(Role.DIRECTOR), self.body(RoundChanges)["date"]
        return Response(self.describe(round_changes.set_round_date(round_, day, self.user)))

    @operation("Undo the last draw", query=[ConfirmQuery], role=Role.DIRECTOR)
    def delete(self, request: Request, number: int, **_: Any) -> Response:
        event = self.round(Role.DIRECTOR).event
        round_changes.undo_round(event, number, self.user, **self.query(ConfirmQuery))
        return Response(status=204)


class SwapView(RoundsBase):
    @operation("Let two entries trade places", WholeRound, body=Swap, role=Role.DIRECTOR)
    def post(self, request: Request, number: int, **_: Any) -> Response:
        event, (one, other) = self.round(Role.DIRECTOR).event, self.body(Swap)["entries"]
        swapped = round_changes.swap_seats(event, number, one, other, self.user)
        return Response(self.describe(swapped))


class ClockView(RoundsBase):
    @operation("Start the round's clock", RoundSummary, body=Clock, role=Role.SCORER)
    def put(self, request: Request, **_: Any) -> Response:
        round_, minutes = self.round(Role.SCORER), self.body(Clock)["minutes"]
        return Response(summarise(clock.start_clock(round_, minutes, self.user)))

    @operation("Stop the round's clock", role=Role.SCORER)
    def delete(self, request: Request, **_: Any) -> Response:
        clock.stop_clock(self.round(Role.SCORER), self.user)
        return Response(status=204)


class RoundDecksView(RoundsBase):
    @operation("Hand out decks to every table", WholeRound, role=Role.SCORER)
    def post(self, request: Request, **_: Any) -> Response:
        round_ = self.round(Role.SCORER)
        decks.hand_out_round(round_, self.user)
        return Response(self.describe(round_))


def describe_queue(event: Event) -> dict[str, Any]:
    states = (Scorecard.State.PLAYING, Scorecard.State.WAITING)
    with consistent_read():
        scorecards = describe_scorecards(event, in_order_of_play(event).filter(state__in=states))
        ready = brackets.ready_matches(load_event(event))
    return {
        **{
            state.value: [scorecard for scorecard in scorecards if scorecard["state"] == state]
            for state in states
        },
        "ready": [{"round": number, "entries": pairing.entries} for number, pairing in ready],
    }


class QueueView(ApiView):
    @operation("See which matches are on, waiting or ready", Queue)
    def get(self, request: Request, **_: Any) -> Response:
        event = self.event()
        return self.cached(describe_queue(event), event)

    @operation("Open every ready match without waiting for its round", Queue, role=Role.SCORER)
    def post(self, request: Request, **_: Any) -> Response:
        event = self.event(Role.SCORER)
        brackets.open_ready_matches(event, self.user)
        return Response(describe_queue(event))


urlpatterns = [
    path(EVENT + "rounds/", RoundsView.as_view(), name="rounds"),
    path(ROUND, RoundView.as_view(), name="round"),
    path(ROUND + "swap/", SwapView.as_view(), name="swap"),
    path(ROUND + "clock/", ClockView.as_view(), name="clock"),
    path(ROUND + "hand-out-decks/", RoundDecksView.as_view(), name="round_decks"),
    path(EVENT + "queue/", QueueView.as_view(), name="queue"),
]
