from importlib import import_module

from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"
    verbose_name = "Kibitz"

    def ready(self) -> None:
        import_module("leagues.celery")  # Shared tasks bind to the Celery app once it exists.
