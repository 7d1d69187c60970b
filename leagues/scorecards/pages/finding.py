"""Which tables the desk shows: a round's, or those that a number or a name leads to."""

from dataclasses import dataclass

from django.db.models import Case, Q, QuerySet, When

from leagues.core.names import search_key
from leagues.core.naming import entry_names
from leagues.core.records import TableRecord, load_tables
from leagues.models import Entry, Event, Round, Scorecard, Seat
from leagues.models.scorecards import UNFINISHED
from leagues.scorecards.display.score_sheet import as_written

State = Scorecard.State
URGENCY = (State.HANDED_IN, State.PLAYING, State.WAITING, State.FINISHED)


@dataclass(frozen=True)
class Side:
    name: str
    score: str
    won: bool


@dataclass(frozen=True)
class Tile:
    card: Scorecard
    sides: list[Side]
    deals: int


def by_urgency(cards: QuerySet[Scorecard]) -> QuerySet[Scorecard]:
    urgency = Case(*(When(state=state, then=place) for place, state in enumerate(URGENCY)))
    return cards.select_related("round").order_by(urgency, "-round__number", "table", "id")


def search(event: Event, round_: Round, text: str) -> QuerySet[Scorecard]:
    """A number: that table in this round, and any still out under it in an earlier one.

    A name: the table its owner plays at now, or else those of this round, or else all.
    """
    cards = event.scorecards.filter(round__isnull=False)
    current = Q(round=round_) | Q(state__in=UNFINISHED, round__number__lt=round_.number)
    if text.isascii() and text.isdecimal() and len(text) < 10:
        return cards.filter(current, table=int(text))
    entries = _called(event, text)
    cards = cards.filter(pk__in=Seat.objects.filter(entry__in=entries).values("scorecard"))
    playing = (
        cards.filter(round=round_, state__in=UNFINISHED) if len(entries) == 1 else cards.none()
    )
    return next((each for each in (playing, cards.filter(current)) if each.exists()), cards)


def _called(event: Event, text: str) -> list[int]:
    """Entries with every typed word in their names; those that the words begin, if any."""
    words = search_key(text).split()
    rows = Entry.objects.filter(event=event).values_list(
        "pk", "team_name", "members__player__search_key", "members__player__distinction"
    )
    names = [(pk, search_key(" ".join(filter(None, parts)))) for pk, *parts in rows]
    found = [(pk, name) for pk, name in names if all(word in name for word in words)]
    begun = [pk for pk, name in found if all(f" {word}" in f" {name}" for word in words)]
    return begun or [pk for pk, _name in found]


def tiles(event: Event, cards: list[Scorecard]) -> list[Tile]:
    tables = {table.id: table for table in load_tables(event, pk__in=[card.pk for card in cards])}
    seated = {entry for table in tables.values() for entry in table.entries}
    names = entry_names(event, public=False, only=seated)
    return [
        Tile(card, _sides(event, tables[card.pk], names), len(tables[card.pk].facts))
        for card in cards
        if card.pk in tables
    ]


def _sides(event: Event, table: TableRecord, names: dict[int, str]) -> list[Side]:
    sheet, rules = table.sheet, event.rules

    def score(side: int) -> str:
        total = str(as_written(sheet.match.totals[side], rules)) if sheet.match.game_totals else ""
        if rules.options["wins"] == 1 or not any(sheet.games):
            return total
        return f"{total} ({sheet.games[side]})" if total else str(sheet.games[side])

    return [
        Side(names[entry], score(side), side in sheet.winners)
        for side, entry in enumerate(table.entries)
    ]
