from django.contrib import admin
from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from leagues.hosting import health


class IdConverter(IntConverter):
    """A number that fits the database's columns, so a longer one is simply not found."""

    regex = "[0-9]{1,18}"


register_converter(IdConverter, "id")

handler500 = health.server_error

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("", include("leagues.admin.accounts.urls")),
    path("", include("leagues.public.urls")),
    path("api/v1/", include("leagues.api.urls")),
    path("t/", include("leagues.table_scoring.urls")),
    path("admin/", include("leagues.admin.urls")),
    path("admin/", include("leagues.admin.desk.urls")),
    path("admin/", include("leagues.admin.director.urls")),
    path("admin/", include("leagues.admin.history.urls")),
    path("admin/", include("leagues.admin.paper.urls")),
    path("admin/", include("leagues.admin.rules.urls")),
    path("admin/", include("leagues.admin.sheets.urls")),
    path("admin/", admin.site.urls),
]
