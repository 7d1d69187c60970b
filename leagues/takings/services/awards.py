"""An event's prizes, laid against its standings."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any

from leagues.core.names import name_key
from leagues.models import EntryPlayer, Event, Prize
from leagues.takings.services.takings import takings_of
from scoring.money.cents import shares_of, to_cents
from scoring.money.prizes import Award, Stake, award


def worth_of(event: Event, prizes: Sequence[Prize]) -> dict[int, int]:
    """Cents by prize, with shares taken of today's takings."""
    percentages = [prize.share or Decimal(0) for prize in prizes]
    parts = shares_of(takings_of(event).due if any(percentages) else 0, percentages)
    return {each.pk: to_cents(each.amount) + part for each, part in zip(prizes, parts, strict=True)}


def awards_by_category(
    event: Event, rows: Sequence[dict[str, Any]], playing: Collection[int]
) -> dict[str, list[Award]]:
    """The whole event's come first, under "". Whoever never played wins nothing."""
    prizes = list(event.prizes.all())
    if not prizes:
        return {}
    worth, titles = worth_of(event, prizes), {name_key(p.category): p.category for p in prizes}
    belongs = _categories(event) if any(titles) else {}
    # An event can be won by walkovers alone.
    may_win = {*playing, *(row["entry"] for row in rows if row["rank"] == 1)}
    present = [r for r in rows if r["played"] or (r["entry"] in may_win and not r["withdrawn"])]
    present.sort(key=lambda row: row["rank"])
    found = {}
    for key, title in sorted(titles.items()):
        field = [row for row in present if not key or key in belongs.get(row["entry"], ())]
        placed = [row for row in field if row["entry"] not in playing]
        ranks = groupby(placed, key=lambda row: row["rank"])
        settled = [sorted(row["entry"] for row in level) for _, level in ranks]
        own = [prize for prize in prizes if name_key(prize.category) == key]
        stakes = [Stake(prize.place, worth[prize.pk], prize.thing) for prize in own]
        found[title] = award(stakes, settled, len(field) - len(placed))
    return found


def _categories(event: Event) -> dict[int, set[str]]:
    """By entry. A pair is in a category if both partners are."""
    of_players = defaultdict(list)
    members = EntryPlayer.objects.filter(entry__event=event)
    for entry, names in members.values_list("entry", "player__categories"):
        of_players[entry].append(set(map(name_key, names)))
    return {entry: set.intersection(*each) for entry, each in of_players.items()}
