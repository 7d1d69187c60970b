"""Standings, the cross table, lives and prizes."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from leagues.models import Event, Stage
from leagues.rounds.display.draws import Place, by_name
from leagues.standings.display.cross_table import cross_tables, has_cross_table
from leagues.standings.display.prizes import prize_order
from leagues.standings.services.standings import published_standings
from leagues.web.public_pages import event_page, render_event

ROWS_PER_PAGE = 120


@event_page
def cross_table(request: HttpRequest, event: Event, stage: int | None = None) -> HttpResponse:
    stages = [each for each in event.stages.all() if has_cross_table(each.kind)]
    shown: Stage | None = stages[0] if stages else None
    if stage is not None:
        shown = get_object_or_404(event.stages, number=stage, pk__in=[each.pk for each in stages])
    if shown is None:
        return render_event(request, event, "standings/cross_table.html")
    published = published_standings(event, public=True, stage=shown.number)
    page = Paginator(published.rows, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    rows = range(max(page.start_index() - 1, 0), page.end_index())
    return render_event(
        request,
        event,
        "standings/cross_table.html",
        stages=stages,
        shown=shown,
        page=page,
        stale=published.stale,
        tables=cross_tables(shown, published, rows),
    )


@event_page
def lives(request: HttpRequest, event: Event) -> HttpResponse:
    published = published_standings(event, public=True)
    places: dict[int, list[Place]] = {}
    for row in published.rows + published.guests:
        if row["lives"] is not None:
            left = 0 if row["withdrawn"] else row["lives"]
            places.setdefault(left, []).append(Place(row["entry"], row["name"]))
    levels = [(left, "♥" * left, by_name(places[left])) for left in sorted(places, reverse=True)]
    return render_event(
        request, event, "standings/lives.html", levels=levels, stale=published.stale
    )


@event_page
def prizes(request: HttpRequest, event: Event) -> HttpResponse:
    published = published_standings(event, public=True)
    order = vars(prize_order(event, published))
    return render_event(request, event, "standings/prizes.html", published=published, **order)
