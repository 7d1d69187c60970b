"""The list of members, which only staff may read."""

from typing import Any

from django.urls import path
from django.utils.translation import gettext
from rest_framework import serializers as out
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.base import CLUB, ApiView, assign, attributes, operation
from leagues.api.fields import Flag, Input, ListOf, Output, Text, changes_to, texts
from leagues.api.paging import PageQuery, page, page_of
from leagues.core.names import search_key
from leagues.models import Player, Role
from leagues.models.clubs import LONGEST_NAME
from leagues.players.services import players


class NewPlayer(Input):
    name = Text(LONGEST_NAME)
    distinction = Text(40, required=False, allow_blank=True, help_text="Tells namesakes apart.")
    categories = ListOf(Text(players.LONGEST_CATEGORY), players.MOST_CATEGORIES, required=False)
    active = Flag(required=False)
    hidden = Flag(required=False, help_text="Keep the name from the public.")


PlayerChanges = changes_to(NewPlayer)


class PlayerQuery(PageQuery):
    search = out.CharField(required=False, allow_blank=True, max_length=LONGEST_NAME)
    active = out.BooleanField(required=False)


class Member(Output):
    id = out.IntegerField()
    name = out.CharField()
    distinction = out.CharField()
    shown_as = out.CharField(help_text="The name as pages show it.")
    categories = texts()
    active = out.BooleanField()
    hidden = out.BooleanField()
    forgotten = out.BooleanField()


class SavedMember(Member):
    warnings = texts()


def describe(player: Player) -> dict[str, Any]:
    label = str(player)
    return attributes(
        player, Member, shown_as=label, name=label if player.forgotten else player.name
    )


def describe_saved(player: Player) -> dict[str, Any]:
    warning = gettext("Another member has the same name. This one is shown as “%(name)s”.")
    warnings = [warning % {"name": player}] if players.namesakes(player).exists() else []
    return describe(player) | {"warnings": warnings}


class PlayersView(ApiView):
    @operation("List players", page_of(Member), query=[PlayerQuery], role=Role.SCORER)
    def get(self, request: Request, **_: Any) -> Response:
        rows = self.club(Role.SCORER).players.all()
        asked = self.query(PlayerQuery)
        for word in search_key(asked.get("search", "")).split():
            rows = rows.filter(search_key__contains=word)
        if "active" in asked:
            rows = rows.filter(active=asked["active"])
        return page(self, rows, lambda found: list(map(describe, found)))

    @operation("Add a player", SavedMember, body=NewPlayer, status=201, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        player = Player(club=self.club(Role.DIRECTOR), **self.body(NewPlayer))
        return Response(describe_saved(players.save_player(player, self.user)), 201)


class PlayerView(ApiView):
    @operation("Read a player", Member, role=Role.SCORER)
    def get(self, request: Request, player: int, **_: Any) -> Response:
        return Response(describe(self.club(Role.SCORER).players.get(pk=player)))

    @operation("Change a player", SavedMember, body=PlayerChanges, role=Role.DIRECTOR)
    def patch(self, request: Request, player: int, **_: Any) -> Response:
        row = assign(self.club(Role.DIRECTOR).players.get(pk=player), self.body(PlayerChanges))
        return Response(describe_saved(players.save_player(row, self.user)))

    @operation("Delete a player who is in no event", role=Role.DIRECTOR)
    def delete(self, request: Request, player: int, **_: Any) -> Response:
        players.delete_player(self.club(Role.DIRECTOR).players.get(pk=player), self.user)
        return Response(status=204)


urlpatterns = [
    path(CLUB + "players/", PlayersView.as_view(), name="players"),
    path(CLUB + "players/<id:player>/", PlayerView.as_view(), name="player"),
]
