"""A club's seasons, drawn from its public events only."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from leagues.core.audience import Audience
from leagues.models import Club
from leagues.seasons.display.published import visible_seasons
from leagues.seasons.display.seasons import season_context, season_download
from leagues.web.figures import audience_context
from leagues.web.public_pages import club_page


@club_page
def seasons(request: HttpRequest, club: Club) -> HttpResponse:
    audience = Audience(club, public=True)
    context = audience_context(audience) | {"seasons": visible_seasons(audience)}
    return render(request, "seasons/public/seasons.html", context)


@club_page
def season(request: HttpRequest, club: Club, season: str) -> HttpResponse:
    audience = Audience(club, public=True)
    found = get_object_or_404(visible_seasons(audience), slug=season)
    context = {"current_tab": "public:seasons", "share_title": f"{found} · {club}"}
    context |= season_context(request, audience, found)
    return render(request, "seasons/public/season.html", context)


@club_page
def season_file(request: HttpRequest, club: Club, season: str, format: str) -> HttpResponse:
    audience = Audience(club, public=True)
    found = get_object_or_404(visible_seasons(audience), slug=season)
    return season_download(request, audience, found, format)
