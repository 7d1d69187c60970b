"""Each round's draw, and one entry's way through the event."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from leagues.core.entry_people import entry_people, ways_to_call
from leagues.core.naming import entry_names
from leagues.core.searching import Search
from leagues.models import Event
from leagues.models.rounds import RoundNames
from leagues.rounds.display import draws
from leagues.rounds.display.moves import next_tables
from leagues.standings.display.cross_table import result_in_brief
from leagues.standings.services.standings import published_standings
from leagues.web.public_pages import event_page, render_event

TABLES_PER_PAGE = 120
NAMES_PER_PAGE = 200
LONGEST_SEARCH = 100


@event_page
def draw(request: HttpRequest, event: Event, number: int | None = None) -> HttpResponse:
    round_ = (
        draws.current_round(event)
        if number is None
        else get_object_or_404(event.rounds, number=number)
    )
    if round_ is None:
        return render_event(request, event, "hall/draw.html")
    names = entry_names(event, public=True)
    scorecards = round_.scorecards.matches().values_list("pk", flat=True)
    page = Paginator(scorecards, TABLES_PER_PAGE).get_page(request.GET.get("page"))
    return render_event(
        request,
        event,
        "hall/draw.html",
        round=round_,
        title=draws.round_title(round_),
        links=draws.round_links(event),
        page=page,
        tables=draws.drawn_tables(event, names, pk__in=list(page)),
        sitting_out=draws.sitting_out(round_, names),
    )


@event_page
def find_seat(request: HttpRequest, event: Event) -> HttpResponse:
    """Only the names that the public may see are searched."""
    search = request.GET.get("q", "")[:LONGEST_SEARCH]
    names, round_ = entry_names(event, public=True), draws.current_round(event)
    places = {place.entry: place for place in draws.places_now(event, round_, names)}
    typed, people = Search(search), entry_people(event, public=True)
    found = draws.by_name(
        places.get(entry) or draws.Place(entry, name)
        for entry, name in names.items()
        if typed.finds_any(ways_to_call(name, people.get(entry, ())))
    )
    page = Paginator(found, NAMES_PER_PAGE).get_page(request.GET.get("page"))
    title = draws.round_title(round_) if round_ else ""
    moves = next_tables(event, round_)
    rows = [(place, moves.get(place.entry)) for place in page]
    return render_event(
        request, event, "hall/seats.html", search=search, page=page, rows=rows, title=title
    )


@event_page
def entry(request: HttpRequest, event: Event, entry: int) -> HttpResponse:
    if event.fixture:
        team = get_object_or_404(event.entries, pk=entry).team_id
        return redirect("public:team", event.club.slug, team)
    published = published_standings(event, public=True)
    names = published.names
    if entry not in names:
        raise Http404
    tables = draws.drawn_tables(event, names, seats__entry=entry)
    results: list[dict[str, Any]] = [
        {
            "round": table.round,
            "table": table,
            "own": own,
            "partners": table.partners_of(entry),
            "result": result_in_brief(table, own),
        }
        for table in tables
        for own in table.seats
        if own.entry == entry
    ]
    sit_outs = draws.sit_outs_by_entry(entry=entry)[entry]
    results += [{"round": number, "result": words} for number, words in sit_outs.items()]
    round_, round_names = draws.current_round(event), RoundNames(event.pk)
    for each in results:
        slot = each["table"].slot if "table" in each else ""
        each["round_name"] = round_names.short(each["round"], slot)
    now = round_.number if round_ else 0
    unfinished = [table for table in tables if not (table.is_finished or table.is_cancelled)]
    # A postponed match comes after tonight's.
    upcoming = min(unfinished, key=lambda table: table.round < now, default=None)
    return render_event(
        request,
        event,
        "hall/entry.html",
        current_tab="public:seats",
        entry=entry,
        name=names[entry],
        over=published.over,
        standing=next(
            (row for row in published.rows + published.guests if row["entry"] == entry), None
        ),
        round=round_,
        sits_out=sit_outs.get(now),
        table=upcoming,
        partners=upcoming and upcoming.partners_of(entry),
        move=next_tables(event, round_).get(entry),
        table_round=upcoming and round_names.of(upcoming.round, upcoming.slot),
        results=results,
    )
