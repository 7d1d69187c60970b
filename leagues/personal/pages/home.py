"""My page, and the link that opens it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from leagues.models import Player
from leagues.personal.display.overview import overview
from leagues.personal.pages.guard import PlayerRequest, no_link, player_view
from leagues.personal.services import links
from leagues.web.private_pages import behind_a_link, sign_in, sign_out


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
    response = render(request, "personal/home.html", {"own": overview(player)})
    sign_in(request, response, player.club_id)
    return response


@player_view
@require_POST
def leave(request: PlayerRequest, player: Player) -> HttpResponse:
    """For a borrowed phone. The link itself goes on working."""
    response = redirect(player.club)
    sign_out(response, player.club_id)
    return response
