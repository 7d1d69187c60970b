from random import Random

import pytest

from games.checks import check_team_size
from games.errors import Refusal
from games.reach import check_reachable
from games.registry import GAMES
from games.rules import resolve_rules
from scoring.made_up import play_out
from scoring.match import Match


@pytest.mark.parametrize(
    ("game", "preset", "options", "possible", "impossible"),
    [
        ("snapszer", None, {}, [71, 5, 3, 0], [72, 5, 3, 0]),
        ("snapszer", None, {}, [24, 20, 3, 0], [240, 20, 3, 0]),
        ("snapszer", None, {}, [80, 78, 3, 0], [127, 78, 3, 0]),
        ("snapszer", None, {"tie": "share"}, [71, 71, 3, 0], [80, 78, 3, 0]),
        ("snapszer", None, {"solo_factor": 2}, [119, 0, 0, 0], [120, 0, 0, 0]),
        ("snapszer", "series", {}, [384, 0, 0, 0], [385, 0, 0, 0]),
        ("snerts", None, {}, [151, None, 40], [152, None, 40]),
        ("snerts", None, {"deals": 2}, [30, -26], [30, -27]),
        ("schnapsen", None, {"target": None, "deals": 4}, [9, 3], [9, 4]),
        ("german_whist", "endgame", {}, [62, 3], [63, 2]),
        ("briscola", "five_deals", {}, [310, 290], [430, 290]),
        ("briscola", "five_deals", {}, [310, 290], [310, 170]),
        ("briscola_chiamata", None, {}, [400, *[-100] * 4], [404, *[-101] * 4]),
    ],
)
def test_a_slip_stays_within_what_deals_can_give(game, preset, options, possible, impossible):
    rules = resolve_rules(game, preset, options)
    check_reachable(rules, possible)
    with pytest.raises(Refusal, match="Check") as caught:
        check_reachable(rules, impossible)
    assert caught.value.field == "totals"


def test_time_called_explains_missing_deals_and_playing_on_explains_extra_ones():
    rules = resolve_rules("briscola", "five_deals")
    check_reachable(rules, [310, 170], time_called=True)
    check_reachable(rules, [370, 350], decisive=True)
    with pytest.raises(Refusal):
        check_reachable(rules, [500, 220], decisive=True)


def test_level_leaders_may_play_on_far_past_the_deals_while_a_third_sits_out():
    rules = resolve_rules("snerts", None, {"deals": 2})
    check_reachable(rules, [None, -78, -77], decisive=True)
    check_reachable(rules, [29, -58, -53], decisive=True)
    with pytest.raises(Refusal):
        check_reachable(rules, [29, -58, -53])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_whatever_play_reaches_is_accepted(game):
    rng = Random(1)
    for preset in game.presets:
        for decisive in (False, True):
            match = Match(resolve_rules(game.key, preset), game.usual_table_size, decisive)
            if not (match.rules.options["target"] or match.rules.deal_limit(match.sides)):
                continue  # It goes on until it is ended.
            play_out(match, [0] * match.sides, rng)
            for totals in match.game_totals:
                match.rules.game.check_totals(totals, match.rules.options)
                check_reachable(match.rules, totals, decisive=decisive)


@pytest.mark.parametrize(
    ("game", "size", "advice"),
    [("schnapsen", 2, "Enter each player separately"), ("briscola", 4, "1 to 3 players. Change")],
)
def test_an_entry_of_the_wrong_size_is_told_what_to_do(game, size, advice):
    with pytest.raises(Refusal, match=advice):
        check_team_size(GAMES[game], size, None)
