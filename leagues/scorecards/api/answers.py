"""Scorecards as the API gives them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers as out

from leagues.api.declared import declared
from leagues.api.fields import Output, numbers
from leagues.core.versions import consistent_read
from leagues.core.wording import words
from leagues.models import Deal, Event, Scorecard, Seat
from leagues.scorecards.services.editing import OpenCard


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


class Card(Score):
    id = out.IntegerField()
    version = out.IntegerField(help_text="Send this with the next write.")
    round = out.IntegerField(allow_null=True, help_text="A void scorecard has none.")
    table = out.IntegerField()
    state = out.ChoiceField(Scorecard.State.values, help_text="Only `finished` counts.")
    entries = numbers(help_text="In seat order: side 0 first.")
    absent = numbers(help_text="The entries that gave a walkover.")
    left = numbers(help_text="The entries that have left the table.")
    facts = out.ListField(child=declared("Facts"), help_text="One for each of `deals`.")
    result = out.DictField(allow_null=True, help_text="What was handed in instead of deals.")
    decks = out.ListField(child=out.IntegerField(allow_null=True))
    played_at = out.DateTimeField()


def describe_card(opened: OpenCard) -> dict[str, Any]:
    """Makes no query."""
    card, entries = opened.card, opened.entries
    result = dict(card.result or {})
    if "absent" in result:
        result["absent"] = [entries[side] for side in result["absent"]]
    own_decks = card.event.rules.game.deck_per_side
    return {
        "id": card.pk,
        "version": card.version,
        "round": card.round.number if card.round else None,
        "table": card.table,
        "state": card.state,
        "entries": entries,
        **opened.sheet.as_answer(words),
        "absent": result.get("absent", []),
        "left": [seat.entry_id for seat in opened.seats if seat.gone],
        "facts": opened.deals,
        "result": result or None,
        "decks": [seat.deck_id for seat in opened.seats] if own_decks else [card.deck_id],
        "played_at": card.played_at,
    }


def describe_cards(event: Event, chosen: QuerySet[Scorecard]) -> list[dict[str, Any]]:
    """Three queries, however many there are."""
    seats: dict[int, list[Seat]] = defaultdict(list)
    deals: dict[int, list[Any]] = defaultdict(list)
    with consistent_read():
        cards = list(chosen.select_related("round").defer("round__plan", "round__warnings"))
        for seat in Seat.objects.filter(scorecard__in=chosen.values("pk")):
            seats[seat.scorecard_id].append(seat)
        stored = Deal.objects.filter(scorecard__in=chosen.values("pk"))
        for card_id, facts in stored.values_list("scorecard", "facts"):
            deals[card_id].append(facts)
    for card in cards:
        card.event = event
    return [describe_card(OpenCard(card, seats[card.pk], deals[card.pk])) for card in cards]


def in_order_of_play(event: Event, ids: Sequence[int] | None = None) -> QuerySet[Scorecard]:
    cards = event.scorecards.order_by("round__number", "table", "pk")
    return cards if ids is None else cards.filter(pk__in=ids)
