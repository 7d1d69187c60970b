"""Open Graph: which preview a public page has, and the picture of it.

A picture's route has the parameters of its page, so both come to the same preview.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from leagues.core.audience import Audience
from leagues.core.publishing import digest
from leagues.hosting.addresses import shareable_url
from leagues.models import Club, Event
from leagues.sharing.display import clubs, events
from leagues.sharing.display.picture import HEIGHT, WIDTH, Letterhead, draw_picture
from leagues.sharing.display.preview import Preview, dotted
from leagues.sharing.pages.embedding import page_address, route_of
from leagues.standings.services.standings import PublishedStandings
from leagues.web.public_pages import club_page, event_page

LOCALES = {"en": "en_GB", "de": "de_DE", "hu": "hu_HU"}
RATINGS = ("public:ratings", "public:game_ratings", "public:ratings_picture")
LISTS = {
    "public:seasons": _("Seasons"),
    "public:players": _("Players"),
    "public:records": _("Records"),
}


@dataclass(frozen=True)
class Subject:
    """`parameters` are those of its picture's route, after the club."""

    kind: str
    preview: Preview
    parameters: tuple[object, ...] = ()


def _of_event(
    event: Event, named: Mapping[str, Any], overall: PublishedStandings | None = None
) -> Subject:
    if not event.public:  # Not even for staff: a picture is made to be passed on.
        raise Http404
    if scorecard := named.get("scorecard"):
        preview = events.scorecard_preview(event, scorecard)
        return Subject("scorecard", preview, (event.slug, scorecard))
    if stage := named.get("stage"):
        return Subject("event", events.event_preview(event, stage), (event.slug, stage))
    preview = events.standings_preview(event, overall) if overall else events.event_preview(event)
    return Subject("event", preview, (event.slug,))


def _of_club(request: HttpRequest, club: Club, named: Mapping[str, Any]) -> Subject:
    audience = Audience(club, public=True)
    match dict(named):
        case {"season": season}:
            preview = clubs.season_preview(audience, season, **_season_choices(request))
            return Subject("season", preview, (season,))
        case {"league": league, "number": number}:
            return Subject("league", clubs.league_preview(club, league, number), (league, number))
        case {"league": league}:
            return Subject("league", clubs.league_preview(club, league, None), (league,))
        case {"player": player}:
            return Subject("player", clubs.player_preview(audience, player), (player,))
        case {"team": team}:
            return Subject("team", clubs.team_preview(club, team), (team,))
        case {"game": game}:
            return Subject("ratings", clubs.ratings_preview(audience, game), (game,))
    if route_of(request) in RATINGS:
        return Subject("ratings", clubs.ratings_preview(audience, ""))
    return Subject("club", clubs.club_preview(club))


def _season_choices(request: HttpRequest) -> dict[str, str]:
    return {name: request.GET[name][:100] for name in ("category", "game") if name in request.GET}


def open_graph(
    request: HttpRequest, club: Club, event: Event | None, overall: PublishedStandings | None
) -> dict[str, str]:
    """The properties of the page asked for. One that only staff can see has none.

    A page that has read the `overall` standings hands them on, since every result redraws it.
    """
    named = request.resolver_match.kwargs if request.resolver_match else {}
    try:
        subject = _of_event(event, named, overall) if event else _of_club(request, club, named)
    except Http404:
        return {}
    preview, language = subject.preview, translation.get_language()
    query = {"language": language, "v": digest((Letterhead.of(club), preview))[:12]}
    if subject.kind == "season":
        query |= _season_choices(request)
    picture = reverse(f"public:{subject.kind}_picture", args=[club.slug, *subject.parameters])
    site = shareable_url(request, "/").removesuffix("/")
    title, description = dotted([preview.title, club.name]), preview.description
    if subject.kind == "club":  # Its preview is that of one of its events.
        title = dotted([LISTS.get(route_of(request)), club.name])
        description = dotted([preview.title != club.name and preview.title, description])
    return {
        "title": title,
        "description": description,
        "type": "website",
        "site_name": club.name,
        "locale": LOCALES[language],
        "url": site + page_address(request),
        "image": f"{site}{picture}?{urlencode(query)}",
        "image:type": "image/png",
        "image:width": str(WIDTH),
        "image:height": str(HEIGHT),
        "image:alt": dotted([preview.title, preview.summary]),
    }


@event_page
def event_picture(request: HttpRequest, event: Event, **named: Any) -> HttpResponse:
    with translation.override(_language(request, event.club)):
        return _picture(event.club, _of_event(event, named))


@club_page
def club_picture(request: HttpRequest, club: Club, **named: Any) -> HttpResponse:
    with translation.override(_language(request, club)):
        return _picture(club, _of_club(request, club, named))


def _language(request: HttpRequest, club: Club) -> str:
    """That of the page: whoever fetches its picture may not be the one who read it."""
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else club.language


def _picture(club: Club, subject: Subject) -> HttpResponse:
    """Always as things stand, whatever `v` says: an old address brings back no hidden name."""
    return HttpResponse(draw_picture(Letterhead.of(club), subject.preview), "image/png")
