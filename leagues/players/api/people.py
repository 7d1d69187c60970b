"""Merging and forgetting players. To hide one, change the player's `hidden`."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.errors import Refusal
from games.messages import say
from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import Id, Input, Output
from leagues.models import Player, Role
from leagues.players.services.forgetting import forget_player
from leagues.players.services.merging import merge_players


class Duplicate(Input):
    duplicate = Id(help_text="The player who is deleted, and whose results move.")


class KeptPlayer(Output):
    id = serializers.IntegerField()
    name = serializers.CharField()


def _answer(player: Player) -> Response:
    return Response({"id": player.pk, "name": str(player)})


class MergePlayerView(ApiView):
    @operation("Merge a duplicate into a player", KeptPlayer, body=Duplicate, role=Role.DIRECTOR)
    def post(self, request: Request, player: int, **_: Any) -> Response:
        members = self.club(Role.DIRECTOR).players
        kept = get_object_or_404(members, pk=player)
        duplicate = members.filter(pk=self.body(Duplicate)["duplicate"]).first()
        if duplicate is None:
            raise Refusal(say("unknown_player", "The club has no such player."), "duplicate")
        return _answer(merge_players(kept, duplicate, self.user))


class ForgetPlayerView(ApiView):
    @operation("Erase a player's name for good", KeptPlayer, role=Role.DIRECTOR)
    def post(self, request: Request, player: int, **_: Any) -> Response:
        found = get_object_or_404(self.club(Role.DIRECTOR).players, pk=player)
        return _answer(forget_player(found, self.user))


urlpatterns = [
    path(CLUB + "players/<id:player>/merge/", MergePlayerView.as_view()),
    path(CLUB + "players/<id:player>/forget/", ForgetPlayerView.as_view()),
]
