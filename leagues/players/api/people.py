"""Merging and forgetting players. To hide one, change the player's `hidden`."""

from django.urls import path
from rest_framework import serializers as out

from games.errors import Refusal
from games.messages import say
from leagues.api.base import CLUB
from leagues.api.fields import Id
from leagues.api.operations import operation
from leagues.api.shapes import Input, Output
from leagues.models import Player, Role
from leagues.players.api.players import OnePlayer
from leagues.players.services.forgetting import forget_player
from leagues.players.services.merging import merge_players


class Duplicate(Input):
    duplicate = Id(help_text="The player who is deleted, and whose results move.")


class KeptPlayer(Output):
    id = out.IntegerField()
    name = out.CharField(source="__str__")


class MergePlayerView(OnePlayer):
    @operation("Merge a duplicate into a player", KeptPlayer, body=Duplicate, role=Role.DIRECTOR)
    def post(self) -> Player:
        duplicate = self.club.players.filter(pk=self.body["duplicate"]).first()
        if duplicate is None:
            raise Refusal(say("unknown_player", "The club has no such player."), "duplicate")
        return merge_players(self.player, duplicate, self.user)


class ForgetPlayerView(OnePlayer):
    @operation("Erase a player's name for good", KeptPlayer, role=Role.DIRECTOR)
    def post(self) -> Player:
        return forget_player(self.player, self.user)


urlpatterns = [
    path(CLUB + "players/<id:player>/merge/", MergePlayerView.as_view()),
    path(CLUB + "players/<id:player>/forget/", ForgetPlayerView.as_view()),
]
