"""Choosing a language by a plain link, since cached pages can carry no form token."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

YEAR_IN_SECONDS = 365 * 24 * 60 * 60


def choose_language(request: HttpRequest, code: str) -> HttpResponse:
    if code not in dict(settings.LANGUAGES):
        raise Http404
    back = request.GET.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    response = redirect(back if is_ours and back.isprintable() else "/")
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, YEAR_IN_SECONDS, samesite="Lax")
    return response
