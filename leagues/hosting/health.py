"""Whether the installation works, for monitors, and what a request is told when it does not."""

import sys
from dataclasses import asdict

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from leagues.celery import app
from leagues.core import publishing
from leagues.web.middleware import refuse

TOLERATED_LAG_SECONDS = 30


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """200 for as long as scores can be saved: restarting this server would not mend a broker."""
    broker = _broker()
    try:
        lag = publishing.lag()
    except Error:
        down = {"status": "down", "database": "down", "broker": broker, "publishing": None}
        return JsonResponse(down, status=503)
    troubled = broker == "down" or lag.failing or lag.seconds > TOLERATED_LAG_SECONDS
    return JsonResponse(
        {
            "status": "degraded" if troubled else "ok",
            "database": "ok",
            "broker": broker,
            "publishing": asdict(lag),
        }
    )


def _broker() -> str:
    if settings.TASK_RUNNER != "broker":
        return "embedded"
    try:
        with app.connection_for_write() as connection:
            connection.connect()
    except Exception:  # Each transport has errors of its own.
        return "down"
    return "ok"


def server_error(request: HttpRequest) -> HttpResponse:
    """A database that is restarting or busy is worth another try; a bug is not."""
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        message = _("The database is not answering. Wait a moment, then send this again.")
        response = refuse(request, 503, "unavailable", message)
        response["Retry-After"] = "2"
        return response
    if request.path.startswith("/api/"):
        return refuse(request, 500, "server_error", _("Something went wrong"))
    return defaults.server_error(request)
