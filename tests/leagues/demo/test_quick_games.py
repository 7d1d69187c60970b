from random import Random

import pytest

from leagues.demo.quick_games import hold_quick_games
from tests.leagues.quick_play.helpers import members, table


@pytest.mark.slow
def test_the_demos_quick_games_fill_a_season_ranked_by_games(club):
    members(club, *"ABCDEFG")
    hold_quick_games(club, Random(1))
    season = table(club, "kitchen-table")
    assert (season.by_matches, season.games) == (True, ["snerts", "briscola"])
    assert sum(row["played"] for row in season.rows) == 40
