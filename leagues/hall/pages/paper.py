"""`?round=` picks a round, and `?stage=` a stage. Without them it is the one in play."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from games.slips import SlipLayout, slip_layout
from leagues.core.naming import entry_names, side_names
from leagues.core.records import load_event
from leagues.core.versions import consistent_read
from leagues.hosting.addresses import shareable_url
from leagues.models import UNFINISHED, Deck, Event, Role, Round, Scorecard
from leagues.rounds.display import draws
from leagues.rounds.display.bracket import bracket_pictures
from leagues.rounds.display.moves import NextTable, next_tables
from leagues.scorecards.services.table_links import link_paths
from leagues.standings.display.prizes import prize_order
from leagues.standings.display.standings import standings_table
from leagues.standings.services.standings import published_standings
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, event_view

BRACKET_LINES = 16
AWAITS_LINE_UP = Q(state=Scorecard.State.UNPLAYED, part_of__state__in=UNFINISHED)


@dataclass(frozen=True)
class Slip:
    """`seats` are the sides' names with their decks."""

    layout: SlipLayout
    seats: list[tuple[str, Deck | None]]
    table: int | None = None
    deck: Deck | None = None
    address: str = ""
    round_title: str = ""
    moves: Sequence[tuple[str, NextTable]] = ()
    board: str = ""


@event_view(Role.SCORER)
def index(request: StaffRequest, event: Event) -> HttpResponse:
    stages = list(event.stages.all())
    return _page(
        request,
        event,
        "index",
        _round(request, event),
        links=draws.round_links(event),
        stages=stages if len(stages) > 1 else [],
    )


@event_view(Role.SCORER)
def slips(request: StaffRequest, event: Event) -> HttpResponse:
    with consistent_read():
        round_, called = _round(request, event), entry_names(event, public=False)
        scorecards = list(
            event.scorecards.tables()
            .filter(Q(state__in=UNFINISHED) | AWAITS_LINE_UP, round=round_)
            .select_related("deck")
            .prefetch_related("seats__deck")
        )
        moves = next_tables(event, round_)
    links, rules = link_paths(event, scorecards), event.rules
    found = [
        Slip(
            slip_layout(rules, len(sides := _sides(scorecard, called))),
            sides,
            scorecard.table,
            scorecard.deck,
            shareable_url(request, links[scorecard.pk]) if scorecard.pk in links else "",
            draws.round_title(round_, scorecard.slot) if round_ else "",
            [(called[e], moves[e]) for side in scorecard.sides for e in side if e in moves],
            scorecard.board_name,
        )
        for scorecard in scorecards
    ]
    return _page(request, event, "slips", round_, slips=found)


def _sides(scorecard: Scorecard, called: dict[int, str]) -> list[tuple[str, Deck | None]]:
    seats = scorecard.seats.all()
    decks = [seat.deck for seat in seats if not seat.position]
    return list(zip(side_names(scorecard.sides, called), decks, strict=True))


@event_view(Role.SCORER)
def blank_slips(request: StaffRequest, event: Event) -> HttpResponse:
    sizes = (stage.table_size for stage in event.stages.all())
    sides = next(filter(None, sizes), event.rules.game.usual_table_size)
    slip = Slip(slip_layout(event.rules, sides), [("", None)] * sides)
    one_page = [slip] if slip.layout.fills_a_page else [slip, slip]
    return _page(request, event, "slips", None, slips=one_page)


@event_view(Role.SCORER)
def names(request: StaffRequest, event: Event) -> HttpResponse:
    round_, seated, out = _seating(request, event)
    places = draws.by_name([*draws.places_at(seated), *out])
    return _page(request, event, "names", round_, places=places)


@event_view(Role.SCORER)
def tables(request: StaffRequest, event: Event) -> HttpResponse:
    round_, seated, out = _seating(request, event)
    return _page(request, event, "tables", round_, tables=seated, sitting_out=out)


@event_view(Role.SCORER)
def standings(request: StaffRequest, event: Event) -> HttpResponse:
    number = _number(request, "stage")
    stage = None if number is None else get_object_or_404(event.stages, number=number)
    table = standings_table(published_standings(event, public=False, stage=number))
    return _page(request, event, "standings", None, standings=table, stage=stage)


@event_view(Role.SCORER)
def prizes(request: StaffRequest, event: Event) -> HttpResponse:
    with consistent_read():
        published = published_standings(event, public=False)
        lists = prize_order(event, published).prize_lists
    return _page(request, event, "prizes", None, published=published, prize_lists=lists)


@event_view(Role.SCORER)
def bracket(request: StaffRequest, event: Event) -> HttpResponse:
    with consistent_read():
        record, called = load_event(event), entry_names(event, public=False)
    pictures = bracket_pictures(record, called, BRACKET_LINES)
    return _page(request, event, "bracket", None, pictures=pictures)


def _seating(
    request: StaffRequest, event: Event
) -> tuple[Round | None, list[draws.DrawnTable], list[draws.Place]]:
    with consistent_read():
        round_, called = _round(request, event), entry_names(event, public=False)
        if round_ is None:
            return None, [], []
        seated = draws.drawn_tables(event, called, round=round_)
        return round_, seated, draws.sitting_out(round_, called)


def _round(request: StaffRequest, event: Event) -> Round | None:
    number = _number(request, "round")
    if number is None:
        return draws.current_round(event)
    return get_object_or_404(event.rounds, number=number)


def _number(request: StaffRequest, name: str) -> int | None:
    return whole_number(request.GET[name]) if request.GET.get(name) else None


def _page(
    request: StaffRequest, event: Event, name: str, round_: Round | None, **context: Any
) -> HttpResponse:
    title = draws.round_title(round_) if round_ else ""
    context = {"event": event, "round": round_, "round_title": title, **context}
    return render(request, f"hall/paper/{name}.html", context)
