"""Everything the hall needs, as slides. The page holds them all, and a script shows one."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext

from leagues.core.records import load_event
from leagues.hosting.addresses import shareable_url
from leagues.models import Event, Round
from leagues.rounds.display import draws
from leagues.rounds.display.bracket import bracket_pictures
from leagues.rounds.display.moves import next_tables
from leagues.rounds.display.seating import seating
from leagues.standings.display.leaders import entered, is_ranked
from leagues.standings.display.prizes import Winner, prize_order
from leagues.standings.display.standings import metric_figures, shown_metrics
from leagues.standings.services.standings import PublishedStandings, published_standings
from leagues.web.public_pages import event_page, render_event
from scoring.standings import METRICS

Item = TypeVar("Item")
Slide = dict[str, Any]

KINDS = ("seating", "standings", "bracket", "prizes", "clock")
ROWS_IN_A_COLUMN = 10
BRACKET_LINES = 8
# Of the standings, and of a bracket: five minutes of each. Every seat is shown, however many.
MOST_SLIDES = 25
# Letters that two lines of half a slide hold at a size for the back of the hall.
LONG_NAME = 44
NOBODY_YET: Sequence[Winner | None] = [None]


@event_page
def projector(request: HttpRequest, event: Event) -> HttpResponse:
    """`?show=` picks kinds of slide, and may be repeated."""
    kinds = [kind for kind in KINDS if kind in request.GET.getlist("show")] or KINDS
    published = published_standings(event, public=True)
    now = seating(event, published.names)
    round_, places = now.round, [] if published.over else now.places
    in_play = round_ if places and now.has_play else None
    if round_ and round_.stage.kind.takes_challenges:
        in_play = None  # A challenge is played some day, and somewhere else.
    clock = in_play and in_play.clock_ends_at
    slides: list[Slide] = []
    if "seating" in kinds and in_play:
        pages = _paged(places, (place.name for place in places))
        title = gettext("Fixtures") if event.fixture else gettext("Where to sit")
        slides += [{"kind": "seating", "title": title, "columns": each} for each in pages]
    if "seating" in kinds and (moving := _moving(event, round_, places)):
        title = gettext("Where to go next")
        moves = _paged(moving, (name for name, _table in moving))
        slides += [{"kind": "moves", "title": title, "columns": each} for each in moves]
    if "standings" in kinds and is_ranked(published):
        slides += _standings(event, round_, published)[:MOST_SLIDES]
    elif "standings" in kinds and not slides:
        slides += _entries(published)
    if "bracket" in kinds and round_ and round_.stage.kind.has_bracket:
        pictures = bracket_pictures(load_event(event), published.names, BRACKET_LINES)
        # A large bracket has many parts, and the hall waits only for those with play in them.
        active = ([each for each in pictures if each.has_play] or pictures)[:MOST_SLIDES]
        slides += [{"kind": "bracket", "title": each.title, "picture": each} for each in active]
    # Among the other slides, prizes would hold up those who look for their table.
    if "prizes" in kinds and (not in_play or len(kinds) == 1) and event.prizes.exists():
        slides += _prizes(event, published)
    if "clock" in kinds and clock:
        slides.append({"kind": "clock", "title": gettext("Time left")})
    seats = reverse("public:seats", args=[event.club.slug, event.slug])
    return render_event(
        request,
        event,
        "hall/projector.html",
        slides=slides,
        round_title=now.title if in_play else "",
        is_over=published.over,
        clock=clock,
        stale=published.stale,
        address=shareable_url(request, seats) if event.public else "",
    )


def _moving(
    event: Event, round_: Round | None, places: Sequence[draws.Place]
) -> list[tuple[str, int | None]]:
    """The names of those who have finished, with their next tables."""
    finished = [place for place in places if place.table and place.table.is_finished]
    moves = next_tables(event, round_) if finished else {}
    return [(each.name, moves[each.entry].if_won) for each in finished if each.entry in moves]


def _entries(published: PublishedStandings) -> list[Slide]:
    names = [place.name for place in entered(published)]
    common = {"kind": "entries", "title": gettext("Entries")}
    return [common | {"columns": columns} for columns in _paged(names, names)]


def _standings(event: Event, round_: Round | None, overall: PublishedStandings) -> list[Slide]:
    """The stage in play with its groups, and the whole event once that is over."""
    published, groups = overall, [(None, overall.rows)]
    if round_ and not overall.over:
        if round_.stage.kind.has_bracket:
            return []
        published = published_standings(event, public=True, stage=round_.stage.number)
        by_group = groupby(published.rows, key=lambda row: row["group"])
        groups = [(group, list(rows)) for group, rows in by_group]
    metrics = metric_figures(published, shown_metrics(published)[:2])
    headings = [METRICS[name].short for name in metrics]
    has_lives = any(row["lives"] for row in published.rows)
    slides = []
    for group, rows in groups:
        title = gettext("Final standings") if overall.over else gettext("Standings")
        if group:
            title = gettext("Standings in group %(number)s") % {"number": group}
        guests = [row for row in published.guests if group in (None, row["group"])]
        lines = [
            row | {"figures": [each.cell(row["metrics"][name]) for name, each in metrics.items()]}
            for row in rows + guests
        ]
        common = {"kind": "standings", "title": title, "headings": headings, "lives": has_lives}
        pages = _paged(lines, (row["name"] for row in rows + guests))
        slides += [common | {"columns": columns} for columns in pages]
    return slides


def _prizes(event: Event, published: PublishedStandings) -> list[Slide]:
    """One wide column, since a line holds a name, a thing and an amount."""
    slides = []
    for each in prize_order(event, published).prize_lists:
        title = gettext("Prize list") + (f": {each.category}" if each.category else "")
        lines = [(line, winner) for line in each.lines for winner in line.winners or NOBODY_YET]
        columns = _columns(lines, side_by_side=1)
        slides += [{"kind": "prizes", "title": title, "lines": column} for column in columns]
    return slides


def _paged(items: Sequence[Item], names: Iterable[str]) -> list[list[Sequence[Item]]]:
    """Slides of two columns, or of one where many names need the whole width."""
    across = 1 if 4 * sum(len(name) > LONG_NAME for name in names) > len(items) else 2
    columns = _columns(items, side_by_side=across)
    return [columns[first : first + across] for first in range(0, len(columns), across)]


def _columns(items: Sequence[Item], side_by_side: int) -> list[Sequence[Item]]:
    """About equally full, and as many as fill whole slides."""
    count = -(-len(items) // ROWS_IN_A_COLUMN)
    count += -count % side_by_side if count > 1 else 0
    edges = [-(-len(items) * column // count) for column in range(1, count + 1)]
    return [items[start:end] for start, end in zip([0, *edges], edges, strict=False)]
