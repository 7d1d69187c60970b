"""Totals on a slip cannot be wound back, so a match that was handed in keeps its length."""

import pytest

from games.errors import Refusal
from games.rules import alter_rules
from leagues.core.actors import COMMAND
from leagues.rules.services.rule_changes import change_rules
from leagues.scorecards.display.score_sheet import score_sheet
from leagues.scorecards.services.opening import open_scorecard
from tests.factories import hand_in, make_event, make_table, standings_rows


def change(event, **options):
    change_rules(event, alter_rules(event.rules, options), COMMAND, confirm=True)


def scores(event):
    return [row["metrics"]["score"] for row in standings_rows(event)]


def test_slips_to_seven_stand_when_matches_go_to_five(club):
    event = make_event(club, "schnapsen", names=4)
    close, clear = make_table(event, [0, 1]), make_table(event, [2, 3])
    hand_in(close, totals=[7, 6])
    hand_in(clear, totals=[7, 3])
    change(event, target=5)
    assert scores(event) == [7, 7, 6, 3]
    shown = score_sheet(open_scorecard(close.pk), public=False)
    assert [column.total for column in shown.columns] == [0, 1]
    hand_in(close, totals=[7, 5])
    assert scores(event) == [7, 7, 5, 3]
    with pytest.raises(Refusal, match="Only one side can reach 5"):
        hand_in(make_table(event, [0, 1]), totals=[7, 6])
    change(event, target=7)
    assert open_scorecard(close.pk).scorecard.result == {"totals": [7, 5]}


def test_a_slip_of_three_games_stands_when_one_game_decides(club):
    event = make_event(club, "schnapsen", names=2, options={"wins": 2})
    hand_in(make_table(event), totals=[[2, 7], [7, 0], [7, 1]])
    change(event, wins=1)
    assert scores(event) == [16, 8]
