"""Reading a club's seasons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from leagues.core.audience import Audience
from leagues.seasons.display.published import visible_seasons
from leagues.seasons.display.seasons import season_context, season_download
from leagues.seasons.services.season_tables import gather, spans
from leagues.web.audiences import audience_context
from leagues.web.stamps import cache_public_download


def seasons(request: HttpRequest, audience: Audience) -> HttpResponse:
    context = audience_context(audience) | {"seasons": visible_seasons(audience)}
    return render(
        request, f"seasons/{'public' if audience.public else 'staff'}/seasons.html", context
    )


def season(request: HttpRequest, audience: Audience, season: str) -> HttpResponse:
    found, club = get_object_or_404(visible_seasons(audience), slug=season), audience.club
    context = season_context(request, audience, found)
    if audience.public:
        context["current_tab"] = "public:seasons"
        return render(request, "seasons/public/season.html", context)
    gathered = [each.span for each in gather(found, spans(club.events.all()))]
    context |= {
        "current_tab": "history:seasons",
        "waiting": [span.event for span in gathered if not span.is_ready_for(found)],
        "has_private": any(not event.public for event, _ in context["standings"].events),
        "failing": [found] if found.failures else [],
    }
    return render(request, "seasons/staff/season.html", context)


def season_file(request: HttpRequest, audience: Audience, season: str, format: str) -> HttpResponse:
    found = get_object_or_404(visible_seasons(audience), slug=season)
    return cache_public_download(season_download(request, audience, found, format), audience)
