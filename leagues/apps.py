from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class LeaguesConfig(AppConfig):
    name = "leagues"
    verbose_name = "Kibitz"

    def ready(self) -> None:
        import_module("leagues.celery")  # Shared tasks bind to the Celery app once it exists.
        import_module("leagues.tasks")  # They listen for raised versions.


class KibitzAdminConfig(admin_apps.AdminConfig):
    default_site = "leagues.admin_site.KibitzAdminSite"
