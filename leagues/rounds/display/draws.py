"""Who sits where, for pages, the projector and paper."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext

from games.rules import Rules
from leagues.core.names import sort_key
from leagues.core.records import TableRecord, load_tables
from leagues.models import UNFINISHED, Deal, Event, Round, Scorecard, SitOut

Names = Mapping[int, str]


@dataclass(frozen=True, slots=True)
class Seated:
    """`figure` is the score, or the games won where a match has several."""

    entry: int
    name: str
    place: int | None = None
    figure: int | None = None
    absent: bool = False


@dataclass(frozen=True, slots=True)
class DrawnTable:
    id: int
    round: int
    number: int
    state: str
    seats: list[Seated]

    @property
    def is_finished(self) -> bool:
        return self.state == Scorecard.State.FINISHED

    @property
    def is_waiting(self) -> bool:
        return self.state == Scorecard.State.WAITING

    @property
    def state_label(self) -> str:
        return str(Scorecard.State(self.state).label)


@dataclass(frozen=True, slots=True)
class Place:
    """Where an entry is to be found: at a table, or else why not."""

    entry: int
    name: str
    table: DrawnTable | None = None
    remark: str = ""


def drawn_tables(event: Event, names: Names, **where: Any) -> list[DrawnTable]:
    """In order of round and table. `where` narrows the scorecards."""
    numbers, rules = dict(event.rounds.values_list("pk", "number")), event.rules
    tables = [
        DrawnTable(each.id, numbers[each.round], each.table, each.state, _seats(each, names, rules))
        for each in load_tables(event, **where)
    ]
    return sorted(tables, key=lambda table: (table.round, table.number))


def _seats(table: TableRecord, names: Names, rules: Rules) -> list[Seated]:
    outcome = table.plain().outcome
    if outcome is None:
        return [Seated(entry, names[entry]) for entry in table.entries]
    figures = (outcome.games if rules.options["wins"] > 1 else None) or outcome.scores
    return [
        Seated(
            entry,
            names[entry],
            outcome.places[side],
            figures[side] if figures and outcome.places[side] else None,
            side in outcome.absent,
        )
        for side, entry in enumerate(table.entries)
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


def places_at(tables: Sequence[DrawnTable]) -> list[Place]:
    return [Place(seat.entry, seat.name, table) for table in tables for seat in table.seats]


def by_name(places: Iterable[Place]) -> list[Place]:
    return sorted(places, key=lambda place: (sort_key(place.name), place.entry))


def current_round(event: Event) -> Round | None:
    """The round in play. Later ones may be drawn ahead, and an earlier match postponed."""
    scorecards = Scorecard.objects.filter(round=OuterRef("pk"))
    under_way = Q(state=Scorecard.State.FINISHED) | Exists(
        Deal.objects.filter(scorecard=OuterRef("pk"))
    )
    rounds = list(
        event.rounds.select_related("stage")
        .defer("plan", "stage__lineup")
        .annotate(
            begun=Exists(scorecards.filter(under_way)),
            open=Exists(scorecards.filter(state__in=UNFINISHED)),
        )
    )
    begun = [index for index, each in enumerate(rounds) if each.begun or each.clock_ends_at]
    still_open = (each for each in rounds[max(begun, default=0) :] if each.open)
    return next(still_open, rounds[-1] if rounds else None)


def places_now(event: Event, round_: Round | None, names: Names) -> list[Place]:
    """By name. In a bracket and in free play, tables open without regard to rounds."""
    if round_ is None:
        return []
    if round_.stage.kind.has_bracket or not round_.stage.kind.has_draw:
        tables = drawn_tables(event, names, state__in=UNFINISHED)
    else:
        tables = drawn_tables(event, names, round=round_)
    # An entry with several tables is listed at its earliest.
    places = [*sitting_out(round_, names), *reversed(places_at(tables))]
    return by_name({place.entry: place for place in places}.values())


def round_title(round_: Round) -> str:
    if round_.stage.name:
        words = gettext("%(stage)s, round %(number)s")
        return words % {"stage": round_.stage.name, "number": round_.number}
    return str(round_)
