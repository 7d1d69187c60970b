"""The secretary's overview: a club's leagues, one season, and one division's fixtures."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django import forms
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from leagues.core.names import alphabetical
from leagues.core.versions import consistent_read
from leagues.hosting.addresses import shareable_url
from leagues.models import LONGEST_NAME, Club, Event, LeagueSeason, Role, Scorecard, Team
from leagues.scorecards.services.captain_links import takes_captains, team_path
from leagues.teams.display.attention import attention, progress
from leagues.teams.display.fixtures import fixture_lines, match_days, round_in_play
from leagues.teams.services import divisions
from leagues.web.forms import EditForm
from leagues.web.staff_pages import StaffRequest, View, club_view, event_view
from leagues.web.submitting import confirmation, posted, press, submit


def season_view(least: Role = Role.DIRECTOR) -> Callable[[View], View]:
    """Turn `club`, `league` and `number` into `view(request, season, …)`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def wrapped(request: StaffRequest, club: Club, league: str, number: int) -> HttpResponse:
            seasons = LeagueSeason.objects.select_related("league__club")
            own = seasons.filter(league__club=club, league__slug=league)
            return view(request, get_object_or_404(own, number=number))

        return club_view(least)(wrapped)

    return decorate


def season_address(season: LeagueSeason, page: str = "season") -> str:
    league = season.league
    return reverse(f"teams:{page}", args=[league.club.slug, league.slug, season.number])


@club_view(Role.SCORER)
def leagues(request: StaffRequest, club: Club) -> HttpResponse:
    seasons = LeagueSeason.objects.filter(league__club=club).select_related("league")
    latest = {season.league: season for season in seasons.order_by("number")}
    context = {
        "seasons": [latest[league] for league in alphabetical(latest)],
        "attention": attention(Scorecard.objects.filter(event__club=club)),
        "teams": alphabetical(club.teams.select_related("venue")),
    }
    return render(request, "teams/staff/leagues.html", context)


@season_view(Role.SCORER)
@consistent_read()
def season(request: StaffRequest, season: LeagueSeason) -> HttpResponse:
    found = divisions.divisions_of(season)
    events = [each.event for each in found]
    counts, seasons = progress(events), list(season.league.seasons.all())
    ladder = [each.event for each in found if each.level]
    context = {
        "season": season,
        "seasons": seasons,
        "is_latest": season == seasons[-1],
        "divisions": [(each, counts[each.event_id]) for each in found],
        "attention": attention(Scorecard.objects.filter(event__in=events)),
        "lacks_schedule": any(not counts[each.pk].drawn for each in ladder),
        "drawn": [each for each in ladder if counts[each.pk].drawn],
        "has_begun": any(counts[each.pk].begun for each in ladder),
        "is_private": any(not each.public for each in events),
    }
    return render(request, "teams/staff/season.html", context)


class NamesForm(EditForm, forms.Form):
    name = forms.CharField(label=_("Name of the league"), max_length=LONGEST_NAME)
    season = forms.CharField(label=_("Season"), max_length=LONGEST_NAME)


@season_view()
def settings(request: StaffRequest, season: LeagueSeason) -> HttpResponse:
    form = NamesForm(posted(request), initial={"name": season.league.name, "season": season.name})

    @transaction.atomic
    def save() -> None:
        changes: dict[str, Any] = form.changes()
        if "season" in changes:
            divisions.rename_season(season, changes.pop("season"), request.user)
        if changes:
            divisions.save_league(season.league, request.user, changes)

    saved = submit(request, [form], save, season_address(season), gettext("Saved."))
    return saved or render(request, "teams/staff/settings.html", {"season": season, "form": form})


@season_view()
@require_POST
def publish(request: StaffRequest, season: LeagueSeason) -> HttpResponse:
    action = partial(divisions.publish_season, season, request.user)
    return press(request, action, season_address(season), gettext("Everyone can see it now."))


@season_view()
@require_POST
def delete(request: StaffRequest, season: LeagueSeason) -> HttpResponse:
    return press(
        request,
        partial(divisions.delete_season, season, request.user, confirm=confirmation(request)),
        season_address(season, "settings"),
        gettext("The season is deleted."),
        then=reverse("teams:leagues", args=[request.club.slug]),
    )


@season_view()
def captains(request: StaffRequest, season: LeagueSeason) -> HttpResponse:
    teams = Team.objects.filter(entries__event__division__season=season).distinct()
    links = [(team, shareable_url(request, team_path(team))) for team in alphabetical(teams)]
    are_off = not any(takes_captains(each.event) for each in divisions.divisions_of(season))
    context = {"season": season, "links": links, "are_off": are_off}
    return render(request, "teams/staff/captains.html", context)


@event_view(Role.SCORER)
@consistent_read()
def fixtures(request: StaffRequest, event: Event) -> HttpResponse:
    if not event.fixture:
        raise Http404
    context = {
        "event": event,
        "days": match_days(fixture_lines(event.scorecards.all())),
        "in_play": round_in_play(event),
    }
    return render(request, "teams/staff/fixtures.html", context)
