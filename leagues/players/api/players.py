"""The list of members. Outsiders get only the names that public events show."""

from django.db.models import QuerySet
from django.utils.translation import gettext
from rest_framework import serializers as out

from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import ListOf, Text, texts
from leagues.api.shapes import ModelInput, ModelOutput, Output, PageQuery, changes_to, page_of
from leagues.core.audience import Audience
from leagues.core.naming import searched
from leagues.models import LONGEST_NAME, Player, Role
from leagues.players.services import players

PLAYER = CLUB + "players/<id:player>/"


class NewPlayer(ModelInput):
    categories = ListOf(Text(players.LONGEST_CATEGORY), players.MOST_CATEGORIES, required=False)

    class Meta:
        model = Player
        fields = ("name", "distinction", "categories", "active", "hidden")
        extra_kwargs = {"hidden": {"help_text": "Keep the name from the public."}}


class SearchQuery(PageQuery):
    search = out.CharField(required=False, allow_blank=True, max_length=LONGEST_NAME)


class PlayerQuery(SearchQuery):
    active = out.BooleanField(required=False)


class PublicPlayer(Output):
    id = out.IntegerField()
    name = out.CharField(source="__str__")


class Member(ModelOutput):
    name = out.SerializerMethodField()
    categories = texts()
    shown_as = out.CharField(source="__str__", help_text="The name as pages show it.")

    class Meta:
        model = Player
        fields = ("id", *NewPlayer.Meta.fields, "forgotten")

    def get_name(self, player: Player) -> str:
        return str(player) if player.forgotten else player.name


class SavedMember(Member):
    warnings = out.SerializerMethodField()

    def get_warnings(self, player: Player) -> list[str]:
        warning = gettext("Another member has the same name. This one is shown as “%(name)s”.")
        return [warning % {"name": player}] if players.namesakes(player).exists() else []


class OnePlayer(ApiView):
    def find(self) -> None:
        self.player = self.club.players.get(pk=self.kwargs["player"])


class PlayersView(ApiView, at=CLUB + "players/"):
    @operation("List players", page_of(Member), query=PlayerQuery, role=Role.SCORER)
    def get(self) -> QuerySet[Player]:
        rows = searched(self.club.players.all(), self.query.get("search", ""))
        return rows.filter(active=self.query["active"]) if "active" in self.query else rows

    @operation("Add a player", SavedMember, body=NewPlayer, status=201, role=Role.DIRECTOR)
    def post(self) -> Player:
        return players.save_player(Player(club=self.club, **self.body), self.user)


class PublicPlayersView(ApiView, at=CLUB + "players/public/"):
    @operation("List the players of public events", page_of(PublicPlayer), query=SearchQuery)
    def get(self) -> QuerySet[Player]:
        """Hidden players are left out, since a search or the order would give their names away."""
        known = Audience(self.club, public=True).players()
        return searched(known.filter(hidden=False, forgotten=False), self.query.get("search", ""))


class PlayerView(OnePlayer, at=PLAYER):
    @operation("Read a player", Member, role=Role.SCORER)
    def get(self) -> Player:
        return self.player

    @operation("Change a player", SavedMember, body=changes_to(NewPlayer), role=Role.DIRECTOR)
    def patch(self) -> Player:
        return players.save_player(self.player, self.user, self.body)

    @operation("Delete a player who is in no event", role=Role.DIRECTOR)
    def delete(self) -> None:
        players.delete_player(self.player, self.user)
