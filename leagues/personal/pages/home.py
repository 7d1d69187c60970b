"""My page, and the link that opens it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from leagues.models import Player
from leagues.personal.pages.guard import PlayerRequest, no_link, player_view
from leagues.personal.services import links
from leagues.web.private_pages import behind_a_link, sign_in


@behind_a_link
@require_safe
def open_link(request: HttpRequest, secret: str) -> HttpResponse:
    """The secret moves into a cookie, so that it is in the address of no page."""
    player = links.authenticate(secret)
    if player is None:
        return no_link(request)
    response = redirect("personal:home", player.club.slug)
    sign_in(request, response, player.club_id, secret)
    return response


@player_view
@require_safe
def home(request: PlayerRequest, player: Player) -> HttpResponse:
    return render(request, "personal/base.html")
