"""Clubs and decks, which are edited here, and players."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.admin.base import ClubFilter, ServiceAdmin
from leagues.clubs import services as clubs
from leagues.decks import services as decks
from leagues.models import Club, Deck, Player, Role, User
from leagues.models.clubs import time_zones
from leagues.players.pages.forms import PlayerForm
from leagues.players.services import players
from leagues.web.forms import EditForm


class ClubForm(EditForm, forms.ModelForm[Club]):
    time_zone = forms.ChoiceField(
        label=_("Time zone"), initial="UTC", choices=lambda: [(zone, zone) for zone in time_zones()]
    )


@admin.register(Club)
class ClubAdmin(ServiceAdmin[Club]):
    club_path = "pk"
    least_role = Role.OWNER
    form = ClubForm
    fields = clubs.CLUB_FIELDS
    list_display = ("name", "slug", "time_zone", "language")
    list_filter = ("language",)
    search_fields = ("name", "slug")

    def get_prepopulated_fields(
        self, request: HttpRequest, obj: Club | None = None
    ) -> dict[str, Sequence[str]]:
        return {} if obj else {"slug": ("name",)}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return obj is not None and self.has_change_permission(request, obj)

    def store(self, row: Club, changes: dict[str, Any], user: User) -> None:
        clubs.save_club(row, user, changes)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Refuses before asking, since the question would suggest that it can be done."""
        for club in objs:
            clubs.check_empty(club)
        return super().get_deleted_objects(objs, request)

    def remove(self, row: Club, user: User) -> None:
        clubs.delete_club(row)

    def response_delete(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """On to the list of one's clubs, which offers to add or import another."""
        super().response_delete(request, *args, **kwargs)
        return redirect("staff:home")


@admin.register(Player)
class PlayerAdmin(ServiceAdmin[Player]):
    form = PlayerForm
    fields = ("club", "name", "distinction", "categories", "active", "hidden")
    list_display = ("label", "club", "active", "hidden")
    list_filter = (ClubFilter, "active", "hidden")
    list_select_related = ("club",)
    search_fields = ("name", "distinction")

    @admin.display(description=_("name"), ordering="search_key")
    def label(self, player: Player) -> str:
        return str(player)

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return not (obj and obj.forgotten) and super().has_change_permission(request, obj)

    def editor(self, request: HttpRequest, row: Player | None) -> str:
        if row is None:
            return self.club_page(request, "history:people")
        return reverse("history:player", args=[row.club.slug, row.pk])

    def store(self, row: Player, changes: dict[str, Any], user: User) -> None:
        players.save_player(row, user, changes)

    def save_related(
        self, request: HttpRequest, form: forms.ModelForm[Player], formsets: Any, change: bool
    ) -> None:
        if "name" in form.changed_data and players.namesakes(form.instance).exists():
            warning = gettext(
                "Another member has the same name, so this one is shown as “%(name)s”. "
                "If they are one person, merge them on the club’s Players page."
            )
            messages.warning(request, warning % {"name": form.instance})

    def remove(self, row: Player, user: User) -> None:
        players.delete_player(row, user)


class DeckForm(EditForm, forms.ModelForm[Deck]):
    pass


@admin.register(Deck)
class DeckAdmin(ServiceAdmin[Deck]):
    form = DeckForm
    fields = ("club", "pattern", "size", "back", "name", "active")
    list_display = ("back", "name", "pattern", "size", "club", "active")
    list_filter = (ClubFilter, "pattern", "active")
    list_select_related = ("club",)
    search_fields = ("back", "name")

    def store(self, row: Deck, changes: dict[str, Any], user: User) -> None:
        decks.save_deck(row, user, changes)

    def remove(self, row: Deck, user: User) -> None:
        decks.delete_deck(row, user)
