"""Offering, changing and removing an event's prizes."""

from decimal import Decimal
from typing import Any

from django.db.models import Sum
from django.http import Http404

from games.errors import Conflict, Refusal
from games.messages import say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.names import clean_name, name_key
from leagues.core.validation import apply_changes, check_model
from leagues.core.versions import changing
from leagues.events.services.entries import MOST_ENTRIES
from leagues.models import Club, Event, Prize

DETAILS = ("place", "category", "thing", "amount", "share")
MOST_PRIZES = 300


def add_prize(event: Event, actor: Actor, **details: Any) -> Prize:
    """`details` are any of `DETAILS`."""
    with changing(event):
        if event.prizes.count() >= MOST_PRIZES:
            message = say(
                "too_many_prizes", "An event has at most %(most)s prizes.", most=MOST_PRIZES
            )
            raise Conflict(message)
        prize = Prize(event=event, **details)
        _store(prize)
        summary = say("prize_added", "Prize for place %(place)s added", place=prize.place)
        log.record(event, actor, summary, after=_details(prize))
    return prize


def update_prize(prize: Prize, actor: Actor, **details: Any) -> Prize:
    with changing(prize.event):
        apply_changes(prize, {})
        before = _details(prize)
        apply_changes(prize, details)
        _store(prize)
        summary = say("prize_changed", "Prize for place %(place)s changed", place=prize.place)
        log.record(prize.event, actor, summary, before=before, after=_details(prize))
    return prize


def remove_prize(prize: Prize, actor: Actor) -> None:
    with changing(prize.event):
        if not Prize.objects.filter(pk=prize.pk).delete()[0]:
            raise Http404
        summary = say("prize_removed", "Prize for place %(place)s removed", place=prize.place)
        log.record(prize.event, actor, summary, before=_details(prize))


def categories_of(club: Club) -> dict[str, str]:
    """Those that players have, by their keys."""
    lists = club.players.filter(forgotten=False).values_list("categories", flat=True)
    return {name_key(name): name for names in lists for name in names}


def _store(prize: Prize) -> None:
    prize.thing, prize.category = clean_name(prize.thing), clean_name(prize.category)
    if prize.category:
        known = categories_of(prize.event.club)
        prize.category = known.get(name_key(prize.category), prize.category)
    prize.amount, prize.share = prize.amount or None, prize.share or None
    check_model(prize)
    if not 1 <= prize.place <= MOST_ENTRIES:
        message = say("no_such_place", "Places are numbered 1 to %(most)s.", most=MOST_ENTRIES)
        raise Refusal(message, "place")
    if not (prize.thing or prize.amount or prize.share):
        raise Refusal(say("empty_prize", "Give a thing, an amount or a share."), "thing")
    if prize.amount and prize.share:
        raise Refusal(say("amount_and_share", "Give an amount or a share, not both."), "share")
    if prize.category and prize.event.fixture:
        raise Refusal(say("no_team_categories", "Teams have no categories."), "category")
    others = prize.event.prizes.exclude(pk=prize.pk).aggregate(total=Sum("share"))["total"]
    left = round(100 - (others or Decimal(0)), 2)
    if not 0 <= (prize.share or 0) <= left:
        message = say(
            "shares_too_large",
            "Shares cannot come to more than the takings. Left to give: %(left)s%%.",
            left=float(left),
        )
        raise Refusal(message, "share")
    prize.save()


def _details(prize: Prize) -> dict[str, Any]:
    values = {name: getattr(prize, name) for name in DETAILS}
    return values | {name: f"{values[name]:.2f}" for name in ("amount", "share") if values[name]}
