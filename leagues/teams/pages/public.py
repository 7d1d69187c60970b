"""What visitors see of leagues, divisions and teams."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from leagues.core.access import has_role
from leagues.core.numbers import Figures
from leagues.models import Club, Event, Scorecard
from leagues.standings.services.standings import published_standings
from leagues.teams.display import team as team_display
from leagues.teams.display.fixtures import fixture_lines, match_days, round_in_play
from leagues.teams.display.tables import is_grid_stacked, results_grids
from leagues.teams.pages.calendars import subscription
from leagues.teams.services.averages import published_averages
from leagues.teams.services.divisions import divisions_of
from leagues.web.public_pages import View, club_page, event_page, render_event


def team_event_page(view: View) -> View:
    def guarded(request: HttpRequest, event: Event) -> HttpResponse:
        if not event.fixture:
            raise Http404
        return view(request, event)

    return event_page(guarded)


def _visible_events(request: HttpRequest, club: Club) -> QuerySet[Event]:
    """Staff can preview the private ones."""
    return club.events.all() if has_role(request.user, club.pk) else club.events.filter(public=True)


@team_event_page
def fixtures(request: HttpRequest, event: Event) -> HttpResponse:
    feed = reverse("public:fixtures_calendar", args=[event.club.slug, event.slug])
    return render_event(
        request,
        event,
        "teams/public/fixtures.html",
        days=match_days(fixture_lines(event.scorecards.all())),
        in_play=round_in_play(event),
        calendar=subscription(request, feed),
    )


@team_event_page
def grid(request: HttpRequest, event: Event) -> HttpResponse:
    grids = [(rows, is_grid_stacked(rows)) for rows in results_grids(event)]
    return render_event(request, event, "teams/public/grid.html", grids=grids)


@team_event_page
def averages(request: HttpRequest, event: Event) -> HttpResponse:
    published = published_averages(event, public=True)
    percents = Figures((100 * row["share"] for row in published.rows), places=0)
    rows = [row | {"percent": percents.cell(100 * row["share"])} for row in published.rows]
    return render_event(
        request,
        event,
        "teams/public/averages.html",
        stale=published.stale,
        rows=rows,
        has_results=event.scorecards.matches().filter(state=Scorecard.State.FINISHED).exists(),
        has_draws=any(row["drawn"] for row in rows),
        qualify=event.fixture_rules.qualify * 100,
    )


@club_page
def league(
    request: HttpRequest, club: Club, league: str, number: int | None = None
) -> HttpResponse:
    found, events = get_object_or_404(club.leagues, slug=league), _visible_events(request, club)
    seasons = list(found.seasons.filter(divisions__event__in=events).distinct())
    if not (asked := [each for each in seasons if number in (None, each.number)]):
        raise Http404
    visible = set(events.values_list("pk", flat=True))
    shown = [each for each in divisions_of(asked[-1]) if each.event_id in visible]
    context = {
        "club": club,
        "season": asked[-1],
        "seasons": seasons,
        "tables": [(d.event, published_standings(d.event, public=True)) for d in shown if d.level],
        "cups": [each.event for each in shown if not each.level],
    }
    return render(request, "teams/public/league.html", context)


@club_page
def team(request: HttpRequest, club: Club, team: int) -> HttpResponse:
    found = get_object_or_404(club.teams, pk=team)
    if not (campaigns := team_display.campaigns(found, _visible_events(request, club))):
        raise Http404
    current = team_display.current(campaigns)
    lines = team_display.fixtures_of_team(found, [each.event for each in current])
    to_play = [line for line in lines if line.is_open and not line.is_overdue]
    to_play = [line for line in to_play if line.state != Scorecard.State.HANDED_IN]
    feed = reverse("public:team_calendar", args=[club.slug, found.pk])
    context = {
        "club": club,
        "team": found,
        "campaigns": campaigns,
        "next": next((line for line in to_play if line.details.date), None),
        "lines": lines,
        "has_several_events": len(current) > 1,
        "squad": team_display.squad_rows(found, current),
        "calendar": subscription(request, feed),
    }
    return render(request, "teams/public/team.html", context)
