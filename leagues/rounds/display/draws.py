"""Rounds and their tables, laid out for reading."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from games.rules import Rules
from leagues.core.names import sort_key
from leagues.core.records import TableRecord, load_tables
from leagues.models import UNFINISHED, Deal, Event, Fixture, Round, Scorecard, SitOut
from leagues.models.rounds import RoundNames
from scoring.brackets.layout import THIRD_PLACE_SLOT
from scoring.formats.registry import FORMATS
from scoring.sheet import figure_as_written
from scoring.sides import by_side

Names = Mapping[int, str]


@dataclass(frozen=True, slots=True)
class Seated:
    """One entry with its side's result. `figure` is the score, or games won out of several."""

    entry: int
    name: str
    side: int
    place: int | None = None
    figure: int | None = None
    absent: bool = False
    won: bool = False


@dataclass(frozen=True, slots=True)
class DrawnTable:
    id: int
    round: int
    number: int
    state: str
    seats: list[Seated]
    slot: str = ""
    fixture: Fixture | None = None
    # False in free play and on a ladder, where a round means nothing to the players.
    is_drawn: bool = True
    is_challenge: bool = False

    @property
    def title(self) -> str:
        return match_title(
            self.number, is_fixture=bool(self.fixture), is_challenge=self.is_challenge
        )

    @property
    def marked_title(self) -> SafeString:
        """With the number in bold, wherever the language puts it."""
        number = str(self.number)
        return mark_safe(escape(self.title).replace(number, f"<b>{number}</b>", 1))

    @property
    def sides(self) -> list[list[Seated]]:
        return by_side(self.seats, (seat.side for seat in self.seats))

    def partners_of(self, entry: int) -> list[Seated]:
        own = next(seat.side for seat in self.seats if seat.entry == entry)
        return [seat for seat in self.seats if seat.side == own and seat.entry != entry]

    @property
    def is_finished(self) -> bool:
        return self.state == Scorecard.State.FINISHED

    @property
    def has_result(self) -> bool:
        return any(seat.place or seat.absent for seat in self.seats)

    @property
    def is_level(self) -> bool:
        return all(seat.place == 1 for seat in self.seats)

    @property
    def is_cancelled(self) -> bool:
        return self.state == Scorecard.State.CANCELLED

    @property
    def is_for_third_place(self) -> bool:
        return self.slot == THIRD_PLACE_SLOT

    @property
    def is_waiting(self) -> bool:
        return self.state == Scorecard.State.WAITING

    @property
    def state_label(self) -> str:
        return state_label(self.state, self.fixture)


@dataclass(frozen=True, slots=True)
class Place:
    """Where an entry is to be found: at a table, or else why not."""

    entry: int
    name: str
    table: DrawnTable | None = None
    remark: str = ""

    @property
    def partners(self) -> list[Seated]:
        return self.table.partners_of(self.entry) if self.table else []


def match_title(number: object, *, is_fixture: bool, is_challenge: bool) -> str:
    if is_fixture:
        return gettext("Fixture %(number)s") % {"number": number}
    if is_challenge:
        return gettext("Challenge %(number)s") % {"number": number}
    return gettext("Table %(number)s") % {"number": number}


def state_label(state: str, fixture: Fixture | None) -> str:
    """A fixture that is still to play says when."""
    label = str(Scorecard.State(state).label)
    if fixture and state == Scorecard.State.TO_PLAY:
        return fixture.when if fixture.postponed else f"{label} · {fixture.when}"
    return f"{label} · {fixture.when}" if fixture and fixture.postponed else label


def fixtures_by_id(event: Event) -> dict[int, Fixture]:
    return Fixture.objects.filter(scorecard__event=event).in_bulk() if event.fixture else {}


def drawn_tables(
    event: Event, names: Names, *, counted_up: bool = False, **where: Any
) -> list[DrawnTable]:
    """In order of round and table. `where` narrows the scorecards.

    Figures are as the players write them, unless they are to be `counted_up` for a program.
    """
    rounds = event.rounds.values_list("pk", "number", "stage__format")
    numbers = {pk: number for pk, number, _format in rounds}
    kinds = {pk: FORMATS[format_] for pk, _number, format_ in rounds}
    rules, fixtures = event.match_rules, fixtures_by_id(event)
    tables = [
        DrawnTable(
            each.id,
            numbers[each.round],
            each.table,
            each.state,
            _seats(each, names, rules, counted_up),
            each.slot,
            fixtures.get(each.id),
            kinds[each.round].has_draw,
            kinds[each.round].takes_challenges,
        )
        for each in load_tables(event, **where)
    ]
    return sorted(tables, key=lambda table: (table.round, table.number))


def _seats(table: TableRecord, names: Names, rules: Rules, counted_up: bool) -> list[Seated]:
    outcome = table.plain().outcome
    if outcome is None:
        return [Seated(entry, names[entry], side) for entry, side in table.seats]
    figures: Sequence[int | None] | None
    figures = (outcome.games if rules.options["wins"] > 1 else None) or outcome.scores
    if figures and not counted_up:
        figures = [figure_as_written(figure, rules) for figure in figures]
    return [
        Seated(
            entry,
            names[entry],
            side,
            outcome.places[side],
            figures[side] if figures and outcome.places[side] else None,
            side in outcome.absent,
            outcome.has_won(side),
        )
        for entry, side in table.seats
    ]


def sitting_out(round_: Round, names: Names) -> list[Place]:
    places = (
        Place(each.entry_id, names[each.entry_id], remark=str(each))
        for each in round_.sit_outs.all()
    )
    return by_name(places)


def sit_outs_by_entry(**where: Any) -> dict[int, dict[int, str]]:
    """The words for each entry's sit-outs, by round number."""
    found: dict[int, dict[int, str]] = defaultdict(dict)
    rows = SitOut.objects.filter(**where).values_list("entry", "round__number", "kind")
    for entry, number, kind in rows:
        found[entry][number] = str(SitOut.Kind(kind).label)
    return found


def by_name(places: Iterable[Place]) -> list[Place]:
    return sorted(places, key=lambda place: (sort_key(place.name), place.entry))


def current_round(event: Event) -> Round | None:
    """The round in play. Later ones may be drawn ahead, and an earlier match postponed."""
    scorecards = Scorecard.objects.filter(round=OuterRef("pk"))
    # A postponed fixture does not hold its round open.
    due = scorecards.matches().exclude(fixture__postponed=True) if event.fixture else scorecards
    under_way = Q(state=Scorecard.State.FINISHED) | Exists(
        Deal.objects.filter(scorecard=OuterRef("pk"))
    )
    rounds = list(
        event.rounds.select_related("stage")
        .defer("plan", "stage__lineup")
        .annotate(
            begun=Exists(scorecards.filter(under_way)),
            open=Exists(due.filter(state__in=UNFINISHED)),
        )
    )
    begun = [index for index, each in enumerate(rounds) if each.begun or each.clock_ends_at]
    still_open = (each for each in rounds[max(begun, default=0) :] if each.open)
    return next(still_open, rounds[-1] if rounds else None)


def round_title(round_: Round, slot: str = "") -> str:
    """With the stage's name. `slot` is that of one match, where only that is meant."""
    name, stage = round_.names.of(round_.number, slot), round_.stage.name
    if round_.stage.kind.takes_challenges:
        return gettext("Challenges")
    if not stage or stage == name:
        return name
    if round_.names.title(round_.number):
        return f"{stage} · {name}"
    return gettext("%(stage)s, round %(number)s") % {"stage": stage, "number": round_.number}


def round_links(event: Event) -> list[tuple[int, str, str]]:
    """Each round's number, its name, and the short form of that."""
    names, challenges = RoundNames(event.pk), gettext("Challenges")
    return [
        (number, challenges, challenges)
        if FORMATS[format_].takes_challenges
        else (number, names.of(number), names.short(number))
        for number, format_ in event.rounds.values_list("number", "stage__format")
    ]
