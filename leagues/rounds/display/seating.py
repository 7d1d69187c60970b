"""Who sits where. Phones, the projector and paper all read it here, so that they agree."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext

from leagues.models import UNFINISHED, Event, Round, Scorecard
from leagues.rounds.display import draws
from leagues.rounds.display.draws import DrawnTable, Names, Place

State = Scorecard.State
# Of an entry's several tables, the one that comes first here is where it is to be found.
NEAREST_FIRST = (State.PLAYING, State.TO_PLAY, State.WAITING, State.HANDED_IN, State.FINISHED)


@dataclass(frozen=True)
class Seating:
    """`places` are by name, and hold each entry once. `title` is empty before the first table."""

    round: Round | None
    title: str
    tables: list[DrawnTable]
    places: list[Place]

    @property
    def sitting_out(self) -> list[Place]:
        seated = {seat.entry for table in self.tables for seat in table.seats}
        return [place for place in self.places if place.entry not in seated]

    @property
    def by_number(self) -> list[DrawnTable]:
        """In a bracket, a later round's match takes whichever table is free."""
        return sorted(self.tables, key=lambda table: (table.is_waiting, table.number))

    @property
    def has_play(self) -> bool:
        return any(place.table and not place.table.is_finished for place in self.places)


def seating(event: Event, names: Names, round_: Round | None = None) -> Seating:
    """As it is now, unless `round_` is another than the one in play."""
    current = draws.current_round(event)
    round_ = round_ or current
    if round_ is None:
        return Seating(None, "", [], [])
    tables = draws.drawn_tables(event, names, **_tables_meant(round_, current))
    places = {place.entry: place for place in draws.sitting_out(round_, names)}
    for table in sorted(tables, key=nearness, reverse=True):
        places |= {place.entry: place for place in _places_at(table)}
    return Seating(round_, _title(event, round_, tables), tables, draws.by_name(places.values()))


def keeps_in_step(round_: Round) -> bool:
    """In a bracket and in free play, tables open and close without regard to rounds."""
    return round_.stage.kind.has_draw and not round_.stage.kind.has_bracket


def _tables_meant(round_: Round, current: Round | None) -> dict[str, Any]:
    if keeps_in_step(round_):
        return {"round": round_}
    if round_ == current:
        return {"state__in": UNFINISHED}
    if round_.scorecards.filter(state__in=UNFINISHED).exists():
        return {"round": round_, "state__in": UNFINISHED}
    return {"round": round_}


def nearness(table: DrawnTable) -> tuple[int, int, int]:
    state = NEAREST_FIRST.index(table.state) if table.state in NEAREST_FIRST else len(NEAREST_FIRST)
    return state, table.round, table.number


def _places_at(table: DrawnTable) -> list[Place]:
    if table.is_cancelled or (table.fixture and table.fixture.postponed):
        return [Place(seat.entry, seat.name, remark=table.state_label) for seat in table.seats]
    return [Place(seat.entry, seat.name, table) for seat in table.seats]


def _title(event: Event, round_: Round, tables: list[DrawnTable]) -> str:
    rounds, is_open = {each.round for each in tables}, not all(each.is_finished for each in tables)
    if len(rounds) > 1 or (round_.stage.kind.is_free_play and is_open):
        return gettext("Fixtures in play") if event.fixture else gettext("Tables in play")
    if rounds and rounds != {round_.number}:
        round_ = event.rounds.get(number=rounds.pop())
    return draws.round_title(round_)


def why_no_tables(event: Event, round_: Round | None, *, is_over: bool) -> str:
    """For a page that would list them. `round_` is `None` if there has never been one."""
    kind = (round_.stage if round_ else event.stages.get(number=1)).kind
    if is_over:
        if round_:
            return gettext("This event is over.")
        return gettext("This event ended before anything was played.")
    if kind.takes_challenges:
        return gettext("No challenge is open at the moment.")
    if round_:
        return gettext("No table is playing at the moment.")
    if event.fixture:
        return gettext("The fixtures appear here as soon as they are drawn.")
    if kind.is_free_play:
        return gettext("Nothing is drawn at this event. Tables appear here as people sit down.")
    return gettext("The tables appear here as soon as the first round is drawn.")
