from importlib import import_module

from django.contrib import admin
from django.urls import include, path

from leagues.hosting import health
from leagues.web.routes import by_namespace

WITH_PAGES = (
    "accounts", "clubs", "events", "hall", "personal", "players", "quick_play", "ratings", "rounds",
    "rules", "scorecards", "seasons", "sharing", "sign_up", "standings", "takings", "teams",
    "transfer",
)  # fmt: skip

handler500 = health.server_error

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("api/v1/", include("leagues.api.urls")),
    *by_namespace(import_module(f"leagues.{name}.pages.urls").routes for name in WITH_PAGES),
    path("admin/", admin.site.urls),
]
