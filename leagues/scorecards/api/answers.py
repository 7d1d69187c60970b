"""Scorecards as the API gives them."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers as out

from leagues.api.declared import declared
from leagues.api.fields import entry_sides, numbers
from leagues.api.shapes import Output
from leagues.core.versions import consistent_read
from leagues.core.wording import words
from leagues.models import Event, Scorecard
from leagues.scorecards.services.opening import OpenScorecard, open_scorecard, open_scorecards
from scoring.fixtures.score import awaits_decision


class ScoredDeal(Output):
    points = numbers()
    multiplier = out.IntegerField()
    void = out.BooleanField()
    explanation = out.CharField()


class Score(Output):
    deals = ScoredDeal(many=True)
    totals = numbers(help_text="Of the latest game, finished or not.")
    games = numbers(help_text="Games won.")
    finished = out.BooleanField()
    winners = numbers(help_text="Sides. Empty until the match is finished.")


class ScorecardDetails(Score):
    id = out.IntegerField()
    version = out.IntegerField(help_text="Send this with the next write.")
    round = out.IntegerField(allow_null=True, help_text="A void scorecard has none.")
    table = out.IntegerField()
    state = out.ChoiceField(Scorecard.State.values, help_text="Only `finished` counts.")
    entries = numbers(help_text="Side after side, so in seat order where each plays alone.")
    sides = entry_sides()
    absent = numbers(help_text="The entries that gave a walkover.")
    left = numbers(help_text="The entries that have left the table.")
    facts = out.ListField(child=declared("Facts"), help_text="One for each of `deals`.")
    result = out.DictField(allow_null=True, help_text="What was handed in instead of deals.")
    decks = out.ListField(child=out.IntegerField(allow_null=True))
    played_at = out.DateTimeField()
    handed_in_by = out.IntegerField(
        allow_null=True, help_text="The side that reported a result, until that is confirmed."
    )
    disputed_by = out.IntegerField(allow_null=True, help_text="The reason is in the log.")
    fixture = out.IntegerField(required=False, help_text="This and the next two: of a board.")
    board = out.IntegerField(required=False, help_text="Its number in the fixture.")
    players = out.ListField(child=numbers(), required=False, help_text="Home, then away.")


class FixtureDetails(Output):
    id = out.IntegerField(help_text="Also serves under `scorecards/`, as for `log` and `confirm`.")
    version = out.IntegerField(help_text="Send this with the next write. Any board raises it.")
    round = out.IntegerField(allow_null=True, help_text="A void fixture has none.")
    state = out.ChoiceField(Scorecard.State.values, help_text="Only `finished` counts.")
    home = out.IntegerField(help_text="An entry.")
    away = out.IntegerField()
    date = out.DateField(allow_null=True)
    postponed = out.BooleanField()
    venue = out.CharField(allow_null=True)
    score = out.ListField(child=out.FloatField(), help_text="So far. Home, then away.")
    finished = out.BooleanField()
    winners = numbers(help_text="Sides. Both, if it is drawn.")
    handed_in_by = out.IntegerField(allow_null=True, help_text="The side whose captain did.")
    disputed_by = out.IntegerField(allow_null=True, help_text="The reason is in the log.")
    needs_decision = out.BooleanField(help_text="A cup tie that ended level.")
    absent = numbers(help_text="The entries that gave a walkover.")
    boards = ScorecardDetails(many=True)


@consistent_read()
def describe_afresh(scorecard: Scorecard) -> dict[str, Any]:
    return describe_scorecard(open_scorecard(scorecard.pk))


def describe_scorecard(opened: OpenScorecard) -> dict[str, Any]:
    """Makes no query."""
    scorecard, sides = opened.scorecard, opened.sides
    result = dict(scorecard.result or {})
    if "absent" in result:
        result["absent"] = [entry for side in result["absent"] for entry in sides[side]]
    own_decks = scorecard.event.rules.game.deck_per_side
    return {
        "id": scorecard.pk,
        "version": scorecard.version,
        "round": scorecard.round.number if scorecard.round else None,
        "table": scorecard.table,
        "state": scorecard.state,
        "entries": opened.entries,
        "sides": sides,
        **opened.sheet.as_answer(words),
        "absent": result.get("absent", []),
        "left": [seat.entry_id for seat in opened.seats if seat.gone],
        "facts": opened.deals,
        "result": result or None,
        "decks": [seat.deck_id for seat in opened.first_seats]
        if own_decks
        else [scorecard.deck_id],
        "played_at": scorecard.played_at,
        "handed_in_by": scorecard.handed_in_by,
        "disputed_by": scorecard.disputed_by,
        **(_place_in_fixture(opened) if scorecard.part_of_id else {}),
    }


def _place_in_fixture(board: OpenScorecard) -> dict[str, Any]:
    scorecard = board.scorecard
    return {"fixture": scorecard.part_of_id, "board": scorecard.board, "players": board.players}


def describe_fixture(opened: OpenScorecard) -> dict[str, Any]:
    match, details = describe_scorecard(opened), opened.details
    shared = ("id", "version", "round", "state", "finished", "winners", "absent")
    vouching = ("handed_in_by", "disputed_by")
    home, away = opened.entries
    return {name: match[name] for name in (*shared, *vouching)} | {
        "home": home,
        "away": away,
        "date": details.date,
        "postponed": details.postponed,
        "venue": details.venue.name if details.venue else None,
        "score": match["totals"],
        "needs_decision": awaits_decision(opened.sheet),
        "boards": list(map(describe_scorecard, opened.boards)),
    }


def describe_fixtures(chosen: QuerySet[Scorecard]) -> list[dict[str, Any]]:
    return list(map(describe_fixture, open_scorecards(chosen)))


def describe_scorecards(chosen: QuerySet[Scorecard]) -> list[dict[str, Any]]:
    return list(map(describe_scorecard, open_scorecards(chosen)))


def in_order_of_play(event: Event, ids: Sequence[int] | None = None) -> QuerySet[Scorecard]:
    scorecards = event.scorecards.tables().order_by("round__number", "table", "board", "pk")
    return scorecards if ids is None else scorecards.filter(pk__in=ids)
