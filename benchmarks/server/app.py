"""The server under test: Kibitz as `serve` runs it, plus bare views under /bare/."""

import sys
from collections.abc import Iterable
from functools import cache
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.test import override_settings
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from leagues.wsgi import application as kibitz

# isort: split
from leagues.hosting import runner, server
from leagues.models import Deck, Event

# What `django-admin startproject` writes.
DEFAULT_MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]


@cache
def saved_body(name: str) -> bytes:
    return (settings.KIBITZ_HOME / f"{name}.body").read_bytes()


def read(request: HttpRequest, event: int, name: str) -> HttpResponse:
    Event.objects.values_list("version").get(pk=event)
    return HttpResponse(saved_body(name))


@csrf_exempt
def write(request: HttpRequest, club: int) -> HttpResponse:
    return JsonResponse({"id": Deck.objects.create(club_id=club, back="bare").pk})


urlpatterns = [
    path("bare/read/<int:event>/<slug:name>/", read),
    path("bare/write/<int:club>/", write),
]


class BareHandler(WSGIHandler):
    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        vars(request)["urlconf"] = __name__
        return super().get_response(request)


with override_settings(MIDDLEWARE=DEFAULT_MIDDLEWARE):
    bare = BareHandler()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    handler = bare if environ["PATH_INFO"].startswith("/bare/") else kibitz
    return handler(environ, start_response)


if __name__ == "__main__":
    runner.start()
    server.run("benchmarks.server.app:application", "127.0.0.1", int(sys.argv[1]), workers=2)
