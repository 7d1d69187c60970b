"""Taking a new link or token to a page of its own, which can be reloaded without making another.

The database holds only digests, so the secret travels in a cookie, for that page and that log-in.
"""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

COOKIE = "new_secret"
SHOWN_FOR = timedelta(minutes=15)


def show_at(request: HttpRequest, path: str, secret: str) -> HttpResponse:
    response = redirect(path)
    response.set_signed_cookie(
        COOKIE,
        secret,
        salt=_salt(request, path),
        max_age=SHOWN_FOR,
        path=path,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


def to_show(request: HttpRequest) -> str | None:
    return request.get_signed_cookie(COOKIE, None, _salt(request, request.path), SHOWN_FOR)


def _salt(request: HttpRequest, path: str) -> str:
    return f"{request.session.session_key}{path}"
