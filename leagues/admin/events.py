"""Events: their details here, their play on the desk."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.registry import GAMES
from leagues.admin.base import ClubFilter, ServiceAdmin
from leagues.core.wording import words
from leagues.events.pages.forms import EventForm
from leagues.events.services import events
from leagues.models import Event, User


class GameFilter(admin.SimpleListFilter):
    title = _("game")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(key, words(game.name)) for key, game in GAMES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Event]) -> QuerySet[Event]:
        return queryset.filter(game=self.value()) if self.value() in GAMES else queryset


@admin.register(Event)
class EventAdmin(ServiceAdmin[Event]):
    form = EventForm
    fields = ("club", "game_name", "desk", *EventForm.Meta.fields)
    readonly_fields = ("game_name", "desk")
    list_display = ("name", "date", "game_name", "club", "public", "desk")
    list_filter = (ClubFilter, GameFilter, "public")
    list_select_related = ("club",)
    search_fields = ("name", "slug", "venue")
    date_hierarchy = "date"

    @admin.display(description=_("game"), ordering="game")
    def game_name(self, event: Event) -> str:
        return words(GAMES[event.game].name)

    @admin.display(description=_("Desk"))
    def desk(self, event: Event) -> str:
        address = reverse("desk:event", args=[event.pk])
        return format_html('<a href="{}">{}</a>', address, _("Open the desk"))

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """An event needs rules and a format, which the set-up page asks for."""
        return redirect(self.club_page(request, "director:new_event"))

    def editor(self, request: HttpRequest, row: Event | None) -> str | None:
        return reverse("director:settings", args=[row.pk]) if row else None

    def store(self, row: Event, changes: dict[str, Any], user: User) -> None:
        events.update_event(row, user, **changes)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """An event is deleted from its settings, which say what goes with it."""
        return redirect("admin:leagues_event_change", kwargs["object_id"])
