import gc
from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.utils.translation import gettext_lazy as _


class LeaguesConfig(AppConfig):
    name = "leagues"
    verbose_name = _("Back office")

    def ready(self) -> None:
        # A replay makes many objects and no cycles, so frequent collections would only slow it.
        gc.set_threshold(20_000)
        import_module("leagues.celery")  # Shared tasks bind to the Celery app once it exists.
        import_module("leagues.tasks")  # They listen for raised versions.
        import_module("leagues.sign_up.services.waiting_list")  # It listens for free places.


class KibitzAdminConfig(admin_apps.AdminConfig):
    default_site = "leagues.admin.site.KibitzAdminSite"

    def ready(self) -> None:
        super().ready()
        for name in ("clubs", "events", "records"):
            import_module(f"leagues.admin.{name}")
