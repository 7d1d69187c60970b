from importlib import import_module

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, re_path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from leagues.api import reference
from leagues.web.middleware import refuse

# Saving a deal is the busiest route, so it is tried first.
MODULES = (
    "scorecards.api.scorecards",
    "scorecards.api.tables",
    "accounts.api.staff",
    "accounts.api.superusers",
    "clubs.api.clubs",
    "clubs.api.log",
    "decks.api",
    "events.api.entries",
    "events.api.events",
    "events.api.stages",
    "personal.api",
    "players.api.people",
    "players.api.players",
    "quick_play.api",
    "ratings.api",
    "rounds.api",
    "rules.api.event_rules",
    "rules.api.games",
    "rules.api.house_rules",
    "seasons.api",
    "sign_up.api",
    "standings.api.keizer",
    "standings.api.ladder",
    "standings.api.penalties",
    "standings.api.standings",
    "takings.api",
    "teams.api.fixtures",
    "teams.api.leagues",
    "teams.api.schedule",
    "teams.api.teams",
    "transfer.api.club_files",
    "transfer.api.downloads",
    "transfer.api.imports",
)


def routes_in(module: str) -> list[URLPattern]:
    """The module's views that have an address, in the order in which they are written."""
    return [
        path(view.address, view.as_view())
        for view in vars(import_module(module)).values()
        if getattr(view, "address", None) and view.__module__ == module
    ]


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    message = _("There is no such route. Routes end in a slash and are listed at /api/v1/docs/.")
    return refuse(request, 404, "not_found", message)


app_name = "api"
urlpatterns = [
    *(pattern for name in MODULES for pattern in routes_in(f"leagues.{name}")),
    *reference.urlpatterns,
    re_path("", no_such_route),
]
