"""Each round's tables, and "Where do I sit?"."""

from collections.abc import Sequence

from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from leagues.core.entry_people import Person, entry_people, ways_to_call
from leagues.core.naming import entry_names
from leagues.core.searching import Search
from leagues.models import UNFINISHED, Event
from leagues.rounds.display import draws
from leagues.rounds.display.moves import next_tables
from leagues.rounds.display.seating import seating, why_no_tables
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
        why = why_no_tables(event, None, is_over=_is_over(event))
        return render_event(request, event, "hall/draw.html", why_empty=why)
    names = entry_names(event, public=True)
    scorecards = round_.scorecards.matches().values_list("pk", flat=True)
    if not round_.stage.kind.has_draw:
        # One round holds them all, and the latest are the ones that people look for.
        is_open = Case(When(state__in=UNFINISHED, then=1), default=0)
        scorecards = scorecards.order_by(is_open.desc(), "-table", "-pk")
    page = Paginator(scorecards, TABLES_PER_PAGE).get_page(request.GET.get("page"))
    tables = {each.id: each for each in draws.drawn_tables(event, names, pk__in=list(page))}
    return render_event(
        request,
        event,
        "hall/draw.html",
        round=round_,
        title=draws.round_title(round_),
        links=draws.round_links(event),
        page=page,
        tables=[tables[pk] for pk in page if pk in tables],
        sitting_out=draws.sitting_out(round_, names),
        why_empty="" if tables else why_no_tables(event, round_, is_over=_is_over(event)),
    )


@event_page
def find_seat(request: HttpRequest, event: Event) -> HttpResponse:
    """Only the names that the public may see are searched."""
    typed = request.GET.get("q", "")[:LONGEST_SEARCH].strip()
    names, people = entry_names(event, public=True), entry_people(event, public=True)
    now, search = seating(event, names), Search(typed)
    places = {place.entry: place for place in now.places}
    found = draws.by_name(
        places.get(entry) or draws.Place(entry, name)
        for entry, name in names.items()
        if search.finds_any(ways_to_call(name, people.get(entry, ())))
    )
    page = Paginator(found, NAMES_PER_PAGE).get_page(request.GET.get("page"))
    moves = next_tables(event, now.round)
    rows = [
        (
            place,
            moves.get(place.entry),
            _named_under(event, place, people.get(place.entry, ()), search),
        )
        for place in page
    ]
    is_over = not now.has_play and _is_over(event)
    return render_event(
        request,
        event,
        "hall/seats.html",
        search=typed,
        has_entries=bool(names),
        is_over=is_over,
        page=page,
        rows=rows,
        title=now.title if now.tables else "",
        why_empty=why_no_tables(event, now.round, is_over=is_over)
        if is_over or not now.tables
        else "",
    )


def _named_under(
    event: Event, place: draws.Place, people: Sequence[Person], search: Search
) -> list[Person]:
    """A named pair's members. Of a squad and substitutes, only those that the search was for."""
    is_sought_by_person = not search.finds(place.name)
    return [
        person
        for person in people
        if (person.name not in place.name and not (event.fixture or person.is_substitute))
        or (is_sought_by_person and person.is_named and search.finds(f"{place.name} {person.name}"))
    ]


def _is_over(event: Event) -> bool:
    return published_standings(event, public=True).over
