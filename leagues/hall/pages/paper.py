"""`?round=` picks a round, and `?stage=` a stage. Without them it is the one in play."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext

from games.slips import SlipLayout, slip_layout
from leagues.core.naming import entry_names, side_names
from leagues.core.records import load_event
from leagues.core.versions import consistent_read
from leagues.hosting.addresses import shareable_url
from leagues.models import UNFINISHED, Deck, Event, Role, Round, Scorecard
from leagues.rounds.display import draws
from leagues.rounds.display.bracket import bracket_pictures
from leagues.rounds.display.moves import NextTable, next_tables
from leagues.rounds.display.seating import seating, why_no_tables
from leagues.scorecards.services.table_links import link_paths
from leagues.standings.display.prizes import prize_order
from leagues.standings.display.standings import stage_tabs, standings_table
from leagues.standings.services.standings import published_standings
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, event_view

BRACKET_LINES = 16
BLANK = "____"
AWAITS_LINE_UP = Q(state=Scorecard.State.UNPLAYED, part_of__state__in=UNFINISHED)


@dataclass(frozen=True)
class Slip:
    """`seats` are the sides' names with their decks."""

    layout: SlipLayout
    seats: list[tuple[str, Deck | None]]
    title: str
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
        stages=stages if stage_tabs(stages) else [],
    )


@event_view(Role.SCORER)
def slips(request: StaffRequest, event: Event) -> HttpResponse:
    with consistent_read():
        round_, called = _round(request, event), entry_names(event, public=False)
        tables = {table.id: table for table in seating(event, called, round_).tables}
        scorecards = list(
            event.scorecards.tables()
            .filter(Q(state__in=UNFINISHED) | AWAITS_LINE_UP)
            .filter(Q(pk__in=tables) | Q(part_of__in=tables))
            .order_by("round__number", "table", "pk")
            .select_related("deck")
            .prefetch_related("seats__deck")
        )
        rounds = {each.number: each for each in event.rounds.select_related("stage").defer("plan")}
        moves = next_tables(event, round_)
    links, rules = link_paths(event, scorecards), event.rules
    found = [
        Slip(
            slip_layout(rules, len(sides := _sides(scorecard, called))),
            sides,
            (table := tables[scorecard.part_of_id or scorecard.pk]).title,
            scorecard.deck,
            shareable_url(request, links[scorecard.pk]) if scorecard.pk in links else "",
            draws.round_title(rounds[table.round], table.slot) if table.is_drawn else "",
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
    stages = list(event.stages.all())
    sizes = (stage.table_size for stage in stages)
    sides = next(filter(None, sizes), event.rules.game.usual_table_size)
    is_ladder = all(stage.kind.takes_challenges for stage in stages)
    has_rounds = any(stage.kind.has_draw for stage in stages)
    slip = Slip(
        slip_layout(event.rules, sides),
        [("", None)] * sides,
        draws.match_title(BLANK, is_fixture=bool(event.fixture), is_challenge=is_ladder),
        round_title=gettext("Round %(number)s") % {"number": BLANK} if has_rounds else "",
    )
    one_page = [slip] if slip.layout.fills_a_page else [slip, slip]
    return _page(request, event, "slips", None, slips=one_page)


@event_view(Role.SCORER)
def names(request: StaffRequest, event: Event) -> HttpResponse:
    return _seating_page(request, event, "names")


@event_view(Role.SCORER)
def tables(request: StaffRequest, event: Event) -> HttpResponse:
    return _seating_page(request, event, "tables")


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


def _seating_page(request: StaffRequest, event: Event, name: str) -> HttpResponse:
    with consistent_read():
        found = seating(event, entry_names(event, public=False), _round(request, event))
        is_over = not found.tables and published_standings(event, public=False).over
    why = (
        why_no_tables(event, found.round, is_over=is_over)
        if found.round and not found.tables
        else ""
    )
    title = found.title if found.tables else ""
    return _page(request, event, name, found.round, seating=found, round_title=title, why_empty=why)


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
