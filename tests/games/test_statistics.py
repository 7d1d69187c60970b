import pytest

from games.rules import resolve_rules
from games.statistics import Tally, add_up, best_partner


def tallies(game, deals, sides, side=0, **more):
    rules = resolve_rules(game)
    return rules.game.statistics(deals, side, rules.options, sides, **more)


def figures(found):
    return {tally.key: (tally.value, tally.out_of) for tally in found if tally.partner is None}


def call(caller, partner, won, **more):
    facts = {"caller": caller, "partner": partner, "ending": "claim", "won": won, "band": "33_up"}
    return facts | more


def test_snapszer_counts_calls_kontras_and_snapszers_but_not_redeals():
    deals = [
        call(0, 1, True, kontra=1),
        call(1, 2, True, kontra=2),
        call(2, 0, True, ending="snapszer", band=None),
        {"ending": "redeal", "caller": 0},
        call(0, None, False),
    ]
    assert figures(tallies("snapszer", deals, 4)) == {
        "calls_won": (1, 2),
        "won_alone": (0, 1),
        "kontras_won": (1, 2),
        "snapszers_won": (1, 1),
        "points_a_deal": (8, 4),
    }


def test_a_steady_partner_beats_one_lucky_deal():
    first = tallies("snapszer", [call(0, 1, True), call(0, 2, False), call(2, 0, True)], 4)
    second = tallies("snapszer", [call(0, 2, True)] * 4, 4)
    best = best_partner(add_up(first + second))
    assert (best.partner, best.value, best.out_of) == (2, 5, 6)


def test_nobody_is_the_best_partner_without_a_win():
    assert best_partner([Tally("partner", None, 0, 3, "share", 1)]) is None


def test_snerts_counts_only_the_hands_played():
    deals = [
        {"played": [20, 5, 5], "left": [0, 3, 3], "caller": 0},
        {"played": [None, 5, 5], "left": [None, 0, 3], "caller": 1},
    ]
    found = figures(tallies("snerts", deals, 3))
    assert (found["calls"], found["points_a_hand"]) == ((1, 1), (20, 1))


@pytest.mark.parametrize(
    ("course", "marks"),
    [
        ([(20, 10, 16), (29, 10, 25)], [0, 1, 0]),
        ([(24, 0, 9)], [0, 2, 1]),
        ([(0, 23, 23), (24, 23, 23)], [0, 4, 4]),
        ([(1, 23, 23), (25, 23, 23)], [0, 1, 1]),
    ],
)
def test_dreierschnapsen_marks_each_loser_for_themselves(course, marks):
    rules = resolve_rules("dreierschnapsen", None, {"retourschneider": True})
    known = {"games": (1, 0, 0), "courses": [course]}
    found = [rules.game.statistics([], side, rules.options, 3, **known) for side in range(3)]
    assert [figures(each)["bummerl_taken"][0] for each in found] == marks


def test_contracts_and_announcements_count_for_whoever_made_them():
    bids = [{"contract": "gang", "by": by, "won": won} for by, won in [(0, True), (1, False)]]
    found = figures(tallies("bauernschnapsen", [*bids, {"contract": "redeal"}], 2))
    assert (found["contracts_won"], found["deals_won"]) == ((1, 1), (2, 2))
    announced = [{"ending": "snapszer", "by": 0, "won": False, "kontra": 1}]
    assert figures(tallies("snapszer_two", announced, 2))["snapszers_won"] == (0, 1)
    thrown_in = [{"ending": "thrown_in", "caller": 0}]
    assert figures(tallies("snapszer_three", thrown_in, 3))["calls_won"] == (0, 1)


def test_schnapsen_counts_closes_and_bummerl():
    endings = [("close_won", 0), ("close_failed", 0), ("close_failed", 1)]
    deals = [{"ending": ending, "by": by, "band": "33_up"} for ending, by in endings]
    found = figures(tallies("schnapsen", deals, 2, games=(1, 2)))
    assert found["deals_won"] == (2, 3)
    assert [found[key][0] for key in ("closes_made", "closes_failed", "bummerl_taken")] == [1, 1, 2]


def test_the_other_games_count_what_their_players_care_about():
    assert figures(tallies("german_whist", [{"tricks": [15, 11]}], 2))["tricks"] == (15, 26)
    assert figures(tallies("briscola", [{"points": [120, 0]}], 2))["cappotti"] == (1, 0)
    chiamata = [{"caller": 0, "partner": 1, "bid": 75, "points": 70}]
    assert figures(tallies("briscola_chiamata", chiamata, 5))["bid"] == (75, 1)
    truc = [{"winner": 0, "folded": True}]
    assert figures(tallies("le_truc", truc, 2))["folds_forced"] == (1, 0)
