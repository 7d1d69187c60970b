"""Leagues, their seasons and divisions, and rolling over to the next season."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from rest_framework import serializers as out

from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import Flag, Id, ListOf, Slug, Text, Whole
from leagues.api.shapes import Input, Json, Output, changes_to, page_of
from leagues.models import LONGEST_NAME, League, LeagueSeason, Role
from leagues.teams.services import divisions, next_season
from leagues.teams.services.divisions import LOWEST_LEVEL
from leagues.teams.services.next_season import MOST_PLACES, USUAL_PLACES

LEAGUE = CLUB + "leagues/<slug:league>/"
SEASON = LEAGUE + "seasons/<id:number>/"


class LeagueSettings(Input):
    name = Text(LONGEST_NAME)
    slug = Slug(required=False)


class NewLeague(LeagueSettings):
    season = Text(LONGEST_NAME, help_text="The name of its first season.")


class LeagueSeasonSettings(Input):
    name = Text(LONGEST_NAME)


class DivisionPlace(Input):
    level = Whole(1, LOWEST_LEVEL, allow_null=True, help_text="1 is the top. A cup has none.")


class TeamLevel(Input):
    team = Id()
    level = Whole(1, LOWEST_LEVEL, allow_null=True, help_text="`null` leaves the team out.")


class NextSeason(LeagueSeasonSettings):
    places = Whole(0, MOST_PLACES, default=USUAL_PLACES, help_text="How many go up and down.")
    levels = ListOf(TeamLevel(), default=list, help_text="Overrules the proposal.")
    confirm = Flag(default=False, help_text="Go ahead although results are missing.")


class PlacesQuery(out.Serializer[Any]):
    places = out.IntegerField(min_value=0, max_value=MOST_PLACES, default=USUAL_PLACES)


class DivisionDetails(Output):
    event = out.CharField(source="event.slug")
    level = out.IntegerField(allow_null=True)


class LeagueSeasonDetails(Output):
    number = out.IntegerField()
    name = out.CharField()
    divisions = DivisionDetails(many=True)


class LeagueDetails(Output):
    slug = out.CharField()
    name = out.CharField()
    seasons = LeagueSeasonDetails(many=True)


class ProposedMove(Output):
    team = out.IntegerField(source="team.pk")
    level = out.IntegerField(source="division.level")
    rank = out.IntegerField()
    to = out.IntegerField(allow_null=True, help_text="The next level. None if it withdrew.")
    tied = out.BooleanField(source="is_tied", help_text="Its level has to be given.")


class ProposedMoves(Output):
    moves = ProposedMove(many=True)


class LeaguesBase(ApiView):
    def find(self) -> None:
        address = self.kwargs
        if "event" in address:
            self.club = self.event.club
        if "league" in address:
            self.league = self.club.leagues.get(slug=address["league"])
        if "number" in address:
            self.season = self.league.seasons.get(number=address["number"])


class LeaguesView(LeaguesBase, at=CLUB + "leagues/"):
    @operation("List leagues", page_of(LeagueDetails), role=Role.SCORER)
    def get(self) -> QuerySet[League]:
        return self.club.leagues.prefetch_related("seasons__divisions__event")

    @operation("Add a league", LeagueDetails, body=NewLeague, status=201, role=Role.DIRECTOR)
    @transaction.atomic
    def post(self) -> League:
        season = self.body.pop("season")
        league = divisions.save_league(League(club=self.club, **self.body), self.user)
        divisions.add_season(league, season, self.user)
        return league


class LeagueView(LeaguesBase, at=LEAGUE):
    @operation("Read a league", LeagueDetails, role=Role.SCORER)
    def get(self) -> League:
        return self.league

    @operation(
        "Change a league", LeagueDetails, body=changes_to(LeagueSettings), role=Role.DIRECTOR
    )
    def patch(self) -> League:
        return divisions.save_league(self.league, self.user, self.body)

    @operation("Delete a league. Its events stay", role=Role.DIRECTOR)
    def delete(self) -> None:
        divisions.delete_league(self.league, self.user)


class LeagueSeasonView(LeaguesBase, at=SEASON):
    @operation(
        "Rename a league's season",
        LeagueSeasonDetails,
        body=LeagueSeasonSettings,
        role=Role.DIRECTOR,
    )
    def patch(self) -> LeagueSeason:
        divisions.rename_season(self.season, self.body["name"], self.user)
        return self.season

    @operation("Delete a season without results, and its events", role=Role.DIRECTOR)
    def delete(self) -> None:
        divisions.delete_season(self.season, self.user)


class DivisionView(LeaguesBase, at=SEASON + "divisions/<slug:event>/"):
    @operation(
        "Put a team event into a season",
        LeagueSeasonDetails,
        body=DivisionPlace,
        role=Role.DIRECTOR,
    )
    def put(self) -> LeagueSeason:
        divisions.place_division(self.season, self.event, self.body["level"], self.user)
        return self.season

    @operation("Take an event out of a season", role=Role.DIRECTOR)
    def delete(self) -> None:
        divisions.remove_division(self.season.divisions.get(event=self.event), self.user)


class NextSeasonView(LeaguesBase, at=SEASON + "next/"):
    @operation("See who would go up and down", ProposedMoves, query=PlacesQuery, role=Role.DIRECTOR)
    def get(self) -> Json:
        moves = next_season.propose_moves(self.season, self.query["places"])
        return {"moves": ProposedMove(moves, many=True).data}

    @operation(
        "Set up the next season",
        LeagueSeasonDetails,
        body=NextSeason,
        status=201,
        role=Role.DIRECTOR,
    )
    def post(self) -> LeagueSeason:
        self.body["levels"] = {each["team"]: each["level"] for each in self.body["levels"]}
        return next_season.start_next_season(self.season, actor=self.user, **self.body)
