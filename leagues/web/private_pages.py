"""Pages for one person without an account, which no cache, index or other site may learn of."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from leagues.models import Player
from leagues.personal.services import links

View = Callable[..., HttpResponse]
KEPT_SECONDS = 400 * 24 * 60 * 60  # The longest that browsers allow.


def unlisted(view: View, referrers: str = "same-origin") -> View:
    """With no referrer at all, browsers also hide the origin that the CSRF check needs."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **address: Any) -> HttpResponse:
        response = view(request, **address)
        response["Referrer-Policy"] = referrers
        response["X-Robots-Tag"] = "noindex"
        return response

    return guarded


def behind_a_link(view: View) -> View:
    """The address is the secret. No cookie grants anything, so a forged request gains nothing."""
    return csrf_exempt(unlisted(view, "no-referrer"))


def _cookie(club_id: int) -> str:
    """One for each club, since a person may belong to several."""
    return f"player_{club_id}"


def signed_in_player(request: HttpRequest, club_id: int, *, note_use: bool = True) -> Player | None:
    player = links.authenticate(request.COOKIES.get(_cookie(club_id), ""), note_use=note_use)
    return player if player and player.club_id == club_id else None


def sign_in(request: HttpRequest, response: HttpResponse, club_id: int, secret: str = "") -> None:
    """Without a `secret`, the phone stays signed in for longer."""
    response.set_cookie(
        _cookie(club_id),
        secret or request.COOKIES[_cookie(club_id)],
        KEPT_SECONDS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def sign_out(response: HttpResponse, club_id: int) -> None:
    response.delete_cookie(_cookie(club_id), samesite="Lax")
