"""A club's teams, their squads and their venues."""

from django.db.models import Prefetch, QuerySet
from rest_framework import serializers as out

from games.errors import Refusal
from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import Id, ListOf, Text, numbers
from leagues.api.shapes import Input, Json, ModelInput, ModelOutput, Output, changes_to, page_of
from leagues.hosting.addresses import shareable_url
from leagues.models import LONGEST_NAME, Role, Signing, Team, Venue
from leagues.scorecards.services.captain_links import team_path
from leagues.teams.services import squads, teams

TEAM = CLUB + "teams/<id:team>/"


class TeamSettings(Input):
    name = Text(LONGEST_NAME)
    venue = Text(
        LONGEST_NAME, required=False, allow_blank=True, help_text="Teams with the same share it."
    )


class NewTeam(TeamSettings):
    players = ListOf(Id(), squads.LARGEST_SQUAD, required=False)


class NewSigning(Input):
    player = Id()
    from_team = Id(required=False, help_text="For a transfer: the team that the player leaves.")


class TeamDetails(Output):
    id = out.IntegerField()
    name = out.CharField()
    venue = out.CharField(allow_null=True)
    players = numbers(help_text="The squad today.")

    def to_representation(self, team: Team) -> Json:
        return {
            "id": team.pk,
            "name": team.name,
            "venue": team.venue.name if team.venue else None,
            "players": [each.player_id for each in team.signings.all() if each.left is None],
        }


class CaptainsLink(Output):
    url = out.CharField(help_text="Lists the team's fixtures, each with its own link.")


class VenueSettings(ModelInput):
    class Meta:
        model = Venue
        fields = ("name", "address")


class VenueDetails(ModelOutput):
    class Meta:
        model = Venue
        fields = ("id", "name", "address")


class TeamsBase(ApiView):
    def find(self) -> None:
        if "team" in self.kwargs:
            self.team = self.club.teams.get(pk=self.kwargs["team"])


class TeamsView(TeamsBase, at=CLUB + "teams/"):
    @operation("List teams", page_of(TeamDetails), role=Role.SCORER)
    def get(self) -> QuerySet[Team]:
        squad = Prefetch("signings", Signing.objects.filter(left=None))
        return self.club.teams.select_related("venue").prefetch_related(squad)

    @operation("Add a team", TeamDetails, body=NewTeam, status=201, role=Role.DIRECTOR)
    def post(self) -> Team:
        return teams.add_team(self.club, actor=self.user, **self.body)


class TeamView(TeamsBase, at=TEAM):
    @operation("Read a team", TeamDetails, role=Role.SCORER)
    def get(self) -> Team:
        return self.team

    @operation("Change a team", TeamDetails, body=changes_to(TeamSettings), role=Role.DIRECTOR)
    def patch(self) -> Team:
        """Home fixtures that are still to play at its old venue move to the new one."""
        return teams.update_team(self.team, self.user, **self.body)

    @operation("Delete a team that is in no event", role=Role.DIRECTOR)
    def delete(self) -> None:
        teams.delete_team(self.team, self.user)


class SquadView(TeamsBase, at=TEAM + "players/"):
    @operation("Sign or transfer a player", TeamDetails, body=NewSigning, role=Role.DIRECTOR)
    def post(self) -> Team:
        player = self.body["player"]
        if "from_team" not in self.body:
            squads.sign_players(self.team, [player], self.user)
        elif old := self.club.teams.filter(pk=self.body["from_team"]).first():
            squads.transfer_player(player, old, self.team, self.user)
        else:
            raise Refusal(teams.UNKNOWN_TEAM, "from_team")
        return self.team


class SquadPlayerView(TeamsBase, at=TEAM + "players/<id:player>/"):
    @operation("Release a player, who keeps what they played", role=Role.DIRECTOR)
    def delete(self) -> None:
        squads.release_player(self.team, self.kwargs["player"], self.user)


class CaptainsLinkView(TeamsBase, at=TEAM + "link/"):
    @operation("Read the link for a team's captain", CaptainsLink, role=Role.DIRECTOR)
    def get(self) -> Json:
        return {"url": shareable_url(self.request, team_path(self.team))}

    @operation("Replace the captain's link with a new one", CaptainsLink, role=Role.DIRECTOR)
    def post(self) -> Json:
        team = teams.renew_captains_link(self.team, self.user)
        return {"url": shareable_url(self.request, team_path(team))}


class VenuesView(ApiView, at=CLUB + "venues/"):
    @operation("List venues", page_of(VenueDetails), role=Role.SCORER)
    def get(self) -> QuerySet[Venue]:
        """Naming one for a team or a fixture adds it."""
        return self.club.venues.all()


class VenueView(ApiView, at=CLUB + "venues/<id:venue>/"):
    def find(self) -> None:
        self.venue = self.club.venues.get(pk=self.kwargs["venue"])

    @operation("Change a venue", VenueDetails, body=changes_to(VenueSettings), role=Role.DIRECTOR)
    def patch(self) -> Venue:
        return teams.save_venue(self.venue, self.user, self.body)

    @operation("Delete a venue that is not in use", role=Role.DIRECTOR)
    def delete(self) -> None:
        teams.delete_venue(self.venue, self.user)
