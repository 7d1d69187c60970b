"""Merging and forgetting players. To hide one, change the player's `hidden`."""

from games.errors import Refusal
from games.messages import say
from leagues.api.base import operation
from leagues.api.fields import Id
from leagues.api.shapes import Input
from leagues.models import Player, Role
from leagues.players.api.players import PLAYER, OnePlayer, PublicPlayer
from leagues.players.services.forgetting import forget_player
from leagues.players.services.merging import merge_players


class Duplicate(Input):
    duplicate = Id(help_text="The player who is deleted, and whose results move.")


class KeptPlayer(PublicPlayer):
    pass


class MergePlayerView(OnePlayer, at=PLAYER + "merge/"):
    @operation("Merge a duplicate into a player", KeptPlayer, body=Duplicate, role=Role.DIRECTOR)
    def post(self) -> Player:
        duplicate = self.club.players.filter(pk=self.body["duplicate"]).first()
        if duplicate is None:
            raise Refusal(say("unknown_player", "The club has no such player."), "duplicate")
        return merge_players(self.player, duplicate, self.user)


class ForgetPlayerView(OnePlayer, at=PLAYER + "forget/"):
    @operation("Erase a player's name for good", KeptPlayer, role=Role.DIRECTOR)
    def post(self) -> Player:
        return forget_player(self.player, self.user)
