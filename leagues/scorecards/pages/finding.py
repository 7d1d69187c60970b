"""Which tables the desk shows: a round's, or those that a number or a name leads to."""

from dataclasses import dataclass

from django.db.models import Case, Q, QuerySet, When
from django.utils.translation import gettext

from leagues.core.entry_people import entry_people, ways_to_call
from leagues.core.naming import entry_names, side_names
from leagues.core.records import TableRecord, load_tables
from leagues.core.searching import Search
from leagues.models import UNFINISHED, Event, Fixture, Round, Scorecard, Seat
from leagues.models.rounds import RoundNames
from leagues.rounds.display.draws import fixtures_by_id
from leagues.rounds.services.consequences import round_of
from scoring.sheet import as_written

State = Scorecard.State
URGENCY = (
    State.HANDED_IN,
    State.PLAYING,
    State.WAITING,
    State.TO_PLAY,
    State.FINISHED,
    State.CANCELLED,
)


@dataclass(frozen=True)
class Side:
    name: str
    score: str
    won: bool


@dataclass(frozen=True)
class Tile:
    scorecard: Scorecard
    sides: list[Side]
    deals: int
    round_name: str
    fixture: Fixture | None


def by_urgency(scorecards: QuerySet[Scorecard]) -> QuerySet[Scorecard]:
    urgency = Case(*(When(state=state, then=place) for place, state in enumerate(URGENCY)))
    return scorecards.select_related("round").order_by(urgency, "-round__number", "table", "id")


def search(event: Event, round_: Round, text: str) -> QuerySet[Scorecard]:
    """A number: that table in this round, and any still out under it in an earlier one.

    A name: the table its owner plays at now, or else those of this round, or else all.
    """
    scorecards = event.scorecards.matches().filter(round__isnull=False)
    current = Q(round=round_) | Q(state__in=UNFINISHED, round__number__lt=round_.number)
    if text.isascii() and text.isdecimal() and len(text) < 10:
        return scorecards.filter(current, table=int(text))
    entries = _called(event, text)
    scorecards = scorecards.filter(
        pk__in=Seat.objects.filter(entry__in=entries).values("scorecard")
    )
    playing = (
        scorecards.filter(round=round_, state__in=UNFINISHED)
        if len(entries) == 1
        else scorecards.none()
    )
    return next(
        (each for each in (playing, scorecards.filter(current)) if each.exists()), scorecards
    )


def _called(event: Event, text: str) -> list[int]:
    """Entries with every typed word in their names; those that the words begin, if any."""
    typed, people = Search(text), entry_people(event, public=False)
    called = {
        entry: ways_to_call(name, people.get(entry, ()))
        for entry, name in entry_names(event, public=False).items()
    }
    begun = [entry for entry, names in called.items() if any(map(typed.begins, names))]
    return begun or [entry for entry, names in called.items() if typed.finds_any(names)]


def tiles(event: Event, scorecards: list[Scorecard]) -> list[Tile]:
    tables = {
        table.id: table
        for table in load_tables(event, pk__in=[scorecard.pk for scorecard in scorecards])
    }
    seated = {entry for table in tables.values() for entry in table.entries}
    names = entry_names(event, public=False, only=seated)
    round_names, fixtures = RoundNames(event.pk), fixtures_by_id(event)
    return [
        Tile(
            scorecard,
            _sides(event, tables[scorecard.pk], names),
            len(tables[scorecard.pk].facts),
            round_names.of(round_of(scorecard).number, scorecard.slot),
            fixtures.get(scorecard.pk),
        )
        for scorecard in scorecards
        if scorecard.pk in tables
    ]


def _sides(event: Event, table: TableRecord, names: dict[int, str]) -> list[Side]:
    sheet, rules = table.sheet, event.match_rules

    def score(side: int) -> str:
        total = (
            str(as_written(sheet.match.totals[side], sheet.match.rules))
            if sheet.match.game_totals
            else ""
        )
        if not total and not any(sheet.games) and len(sheet.winners) == table.side_count:
            return gettext("level")
        if rules.options["wins"] == 1 or not any(sheet.games):
            return total
        return f"{total} ({sheet.games[side]})" if total else str(sheet.games[side])

    return [
        Side(name, score(side), sheet.has_won(side))
        for side, name in enumerate(side_names(table.sides, names))
    ]
