import pytest

from games.errors import Conflict, Refusal
from leagues.core.actors import COMMAND
from leagues.models import League
from leagues.teams.services import divisions, squads
from tests.factories import make_event
from tests.teams import make_team_event


def test_a_player_has_one_team_in_all_the_divisions_of_a_season(club):
    top, lower = (make_team_event(club, 2, slug=slug, size=1) for slug in ("top", "lower"))
    ours, theirs = (event.entries.first().team for event in (top, lower))
    player = squads.squad_of(ours).get().pk
    league = divisions.save_league(League(club=club, name="Town League"), COMMAND)
    season = divisions.add_season(league, "2027", COMMAND)
    divisions.place_division(season, top, 1, COMMAND)
    with pytest.raises(Refusal, match="not a team event"):
        divisions.place_division(season, make_event(club), 2, COMMAND)

    squads.sign_players(theirs, [player], COMMAND)
    with pytest.raises(Conflict, match="plays for top A"):
        divisions.place_division(season, lower, 2, COMMAND)
    squads.release_player(theirs, player, COMMAND)
    placed = divisions.place_division(season, lower, 2, COMMAND)
    with pytest.raises(Conflict, match="plays for top A"):
        squads.sign_players(theirs, [player], COMMAND)

    divisions.remove_division(placed, COMMAND)
    squads.sign_players(theirs, [player], COMMAND)
    divisions.delete_league(league, COMMAND)
    assert (club.events.count(), squads.squad_of(theirs).count()) == (3, 2)
