"""Pages of long-term figures, which staff and the public each see with their own events."""

from typing import Any

from leagues.core.audience import Audience
from leagues.web.public_pages import club_page
from leagues.web.staff_pages import View, club_view

Context = dict[str, Any]
PAGE_SIZE = 100


def audience_context(audience: Audience) -> Context:
    namespace = "public" if audience.public else "history"
    routes = ("player", "season", "season_file", "game_ratings", "ratings_file")
    named = {name: f"{namespace}:{name}" for name in routes}
    return {"club": audience.club, "audience": audience, "routes": named}


def for_the_public(view: View) -> View:
    """Turn the `club` slug into `view(request, audience, …)`, with public events only."""
    return club_page(
        lambda request, club, **rest: view(request, Audience(club, public=True), **rest)
    )


def for_staff(view: View) -> View:
    return club_view()(
        lambda request, club, **rest: view(request, Audience(club, public=False), **rest)
    )
