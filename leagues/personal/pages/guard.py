"""What every personal view starts with: the phone's cookie says who the player is."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext

from leagues.models import Club, Player
from leagues.web.private_pages import View, signed_in_player, unlisted
from leagues.web.public_pages import as_in_club


class PlayerRequest(HttpRequest):
    club: Club
    player: Player


def player_view(view: View) -> View:
    """Turn the `club` slug into `view(request, player, …)`."""

    @wraps(view)
    def wrapped(request: PlayerRequest, club: str, **rest: Any) -> HttpResponse:
        return as_player(request, get_object_or_404(Club, slug=club), view, rest)

    return unlisted(wrapped)


def as_player(request: PlayerRequest, club: Club, view: View, rest: dict[str, Any]) -> HttpResponse:
    with as_in_club(request, club):
        player = signed_in_player(request, club.pk)
        if player is None:
            return no_link(request)
        if request.POST.get("acting", str(player.pk)) != str(player.pk):
            notice = gettext("Nothing was saved: another link has been opened on this phone.")
            messages.error(request, notice)
            return redirect("personal:home", club.slug)
        request.club, request.player = club, player
        return view(request, player, **rest)


def no_link(request: HttpRequest) -> HttpResponse:
    return render(request, "personal/no_link.html", status=404)
