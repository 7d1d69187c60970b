from django.urls import path

from leagues.scorecards.pages.by_link import by_link
from leagues.scorecards.pages.table import at_desk
from leagues.scorecards.pages.urls import LINK, SCORECARD
from leagues.teams.pages import (
    calendars,
    captain,
    fixture,
    next_season,
    paper,
    public,
    schedule,
    seasons,
    set_up,
    team,
)
from leagues.web.routes import CLUB, EVENT, PUBLIC_CLUB, PUBLIC_EVENT

SEASON = CLUB + "leagues/<slug:league>/<id:number>/"
TEAM = CLUB + "teams/<id:team>/"
PUBLIC_LEAGUE = PUBLIC_CLUB + "~leagues/<slug:league>/"
PUBLIC_TEAM = PUBLIC_CLUB + "~teams/<id:team>/"

routes = {
    "teams": [
        path(CLUB + "leagues/", seasons.leagues, name="leagues"),
        path(CLUB + "new-league/", set_up.new_league, name="new_league"),
        path(SEASON, seasons.season, name="season"),
        path(SEASON + "settings/", seasons.settings, name="settings"),
        path(SEASON + "publish/", seasons.publish, name="publish"),
        path(SEASON + "delete/", seasons.delete, name="delete"),
        path(SEASON + "captains/", seasons.captains, name="captains"),
        path(SEASON + "add/", set_up.add_competition, name="add_competition"),
        path(SEASON + "schedule/", schedule.of_season, name="schedule"),
        path(SEASON + "schedule/take-back/", schedule.take_back, name="take_back"),
        path(SEASON + "next/", next_season.next_season, name="next_season"),
        path(TEAM, team.team, name="team"),
        path(TEAM + "change/", team.act, name="team_action"),
        path(EVENT + "fixtures/", seasons.fixtures, name="fixtures"),
        path(EVENT + "schedule/", schedule.of_event, name="event_schedule"),
        path(EVENT + "entries/teams/", set_up.enter_teams, name="enter"),
    ],
    "desk": [path(SCORECARD + "fixture/<slug:name>/", at_desk(fixture.form_page), name="fixture")],
    "table_scoring": [
        path(LINK + "fixture/<slug:name>/", by_link(fixture.form_page), name="fixture"),
        path("t/team/<slug:token>/", captain.team_fixtures, name="team"),
    ],
    "paper": [
        path(EVENT + "print/fixtures/", paper.fixture_card, name="fixture_card"),
        path(EVENT + "print/match-cards/", paper.match_cards, name="match_cards"),
    ],
    "public": [
        path(PUBLIC_LEAGUE, public.league, name="latest_league"),
        path(PUBLIC_LEAGUE + "<id:number>/", public.league, name="league"),
        path(PUBLIC_TEAM, public.team, name="team"),
        path(PUBLIC_TEAM + "calendar.ics", calendars.of_team, name="team_calendar"),
        path(PUBLIC_EVENT + "fixtures/", public.fixtures, name="fixtures"),
        path(PUBLIC_EVENT + "fixtures.ics", calendars.of_event, name="fixtures_calendar"),
        path(PUBLIC_EVENT + "grid/", public.grid, name="grid"),
        path(PUBLIC_EVENT + "averages/", public.averages, name="averages"),
    ],
}
