"""A Schnapsen slip counts down to 0, so it cannot show a winner's 8 or 9."""

import io
import json

import pytest

from leagues.core.actors import COMMAND
from leagues.ratings.services.matches import matches_of
from leagues.transfer.services.club_file.reading import read_club
from leagues.transfer.services.club_file.writing import write_club
from tests.factories import add_deal, hand_in, make_event, make_table, standings_rows


def to_nine(scorecard, games=1):
    for _ in range(3 * games):
        add_deal(scorecard, {"ending": "claim", "by": 0, "band": "no_trick"})


def table_of(event):
    return [(row["rank"], row["metrics"]["score"]) for row in standings_rows(event)]


@pytest.mark.parametrize("games", [1, 2])
def test_deals_and_a_slip_rank_and_rate_alike(club, games):
    event = make_event(club, "schnapsen", names=4, options={"wins": games})
    to_nine(make_table(event, [0, 1]), games)
    hand_in(make_table(event, [2, 3]), totals=[[7, 0]] * games)
    assert table_of(event) == [(1, 7 * games), (1, 7 * games), (3, 0), (3, 0)]
    assert {match.outcome.scores for match in matches_of(club, "schnapsen")} == {(7 * games, 0)}


def test_a_game_that_is_counted_up_keeps_every_point(club):
    event = make_event(club, "sixty_six", names=2)
    to_nine(make_table(event))
    assert table_of(event) == [(1, 9), (2, 0)]


@pytest.mark.parametrize("count_down", [False, True])
def test_the_option_to_count_down_changes_no_standings(club, count_down):
    event = make_event(club, "dreierschnapsen", names=3, options={"count_down": count_down})
    add_deal(make_table(event), {"contract": "gang", "by": 0, "won": True, "kontra": 2})
    assert table_of(event) == [(1, 36), (2, 0), (2, 0)]


def test_a_moved_event_counts_as_before_and_so_does_one_from_an_older_file(club):
    to_nine(make_table(make_event(club, "schnapsen", names=2)))
    write_club(club, file := io.BytesIO())
    content = json.loads(file.getvalue())
    assert table_of(read_club(json.dumps(content).encode(), COMMAND, "new").events.get())[0] == (
        1,
        7,
    )
    del content["events"][0]["counts_past_target"]
    older = read_club(json.dumps(content).encode(), COMMAND, "older")
    assert table_of(older.events.get())[0] == (1, 9)
