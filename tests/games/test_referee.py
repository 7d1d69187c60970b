"""Worked deals. Hearts are trumps throughout."""

import pytest

from games.messages import Wording
from games.referee import IllegalRecord, answer_referee


def record(game, hands, **more):
    return {"game": game, "hands": [hand.split() for hand in hands], **more}


SCHNAPSEN = record(
    "schnapsen",
    ["AH TH KH QH JS", "JC QC JD QD AS"],
    stock=["AC", "TC", "KC", "AD", "TD", "KD", "TS", "KS", "QS", "JH"],
    leader=0,
)
WITH_JACK = record(
    "schnapsen",
    ["JH AC TC KS QS", "JC QC JD QD JS"],
    stock=["AD", "KC", "TD", "KD", "AS", "TS", "TH", "KH", "QH", "AH"],
    leader=0,
)
SIXTY_SIX = record(
    "sixty_six",
    ["AH TH KH QH 9H JS", "9C JC QC 9D JD AS"],
    stock=["AC", "QD", "TC", "KC", "AD", "TD", "KD", "TS", "KS", "QS", "9S", "JH"],
    leader=0,
)
# The caller is side 0, and side 2 holds the called ace.
SNAPSZER = record(
    "snapszer",
    ["TH KH QH AC TC 9S", "9H KC QC AS TS 9D", "AH JC 9C AD TD KS", "JH KD QD JD QS JS"],
    caller=0,
    called_card="AH",
)


def verdict(deal, moves, **more):
    return answer_referee(deal | {"moves": moves.split(", ")} | more, Wording())


def result(deal, moves, **more):
    answer = verdict(deal, moves, **more)
    return answer["facts"]["ending"], answer["points"]


def fault(deal, moves, **more):
    with pytest.raises(IllegalRecord) as caught:
        verdict(deal, moves, **more)
    return caught.value.move, caught.value.code


def test_a_marriage_can_be_claimed_before_the_opponent_answers():
    answer = verdict(SCHNAPSEN, "AH, JC, TH, QC, marriage KH, claim")
    assert answer["facts"] == {"ending": "claim", "by": 0, "band": "no_trick", "points": 0}
    assert (answer["points"], answer["card_points"]) == ([3, 0], [66, 0])


def test_a_marriage_counts_nothing_without_a_trick():
    assert verdict(SCHNAPSEN, "marriage KH, claim")["card_points"] == [0, 0]


def test_a_false_claim_costs_what_the_options_say():
    assert result(SCHNAPSEN, "AH, JC, claim") == ("false_claim", [0, 3])
    flat = {"false_claim": "flat"}
    assert result(SCHNAPSEN, "AH, JC, claim", options=flat) == ("false_claim", [0, 2])


def test_a_schnapsen_close_is_valued_as_things_stood_at_the_closing():
    moves = "close, JS, AS, JC, AH, TH, QC, marriage KH, claim"
    assert result(SCHNAPSEN, moves) == ("close_won", [3, 0])


def test_a_sixty_six_close_is_valued_as_things_stand_at_the_end():
    moves = "marriage KH, 9C, close, JS, AS, JD, TH, AH, QC, claim"
    assert result(SIXTY_SIX, moves) == ("close_won", [2, 0])


def test_a_closers_short_claim_is_a_failed_close():
    assert result(SCHNAPSEN, "close, JS, AS, JC, AH, claim") == ("close_failed", [0, 3])


def test_a_short_claim_against_a_closer_is_a_false_claim():
    assert result(SCHNAPSEN, "close, AH, JC, JS, AS, claim") == ("false_claim", [2, 0])


def test_a_closer_with_66_who_loses_the_last_trick_has_failed():
    moves = "close, marriage KH, JC, AH, QC, TH, JD, QH, QD, JS, AS"
    answer = verdict(SCHNAPSEN, moves)
    assert answer["card_points"][0] > 66
    assert (answer["facts"]["ending"], answer["points"]) == ("close_failed", [0, 3])


def test_a_closer_fails_when_the_opponent_claims_first():
    moves = "marriage KH, JC, AH, QC, JS, AS, close, JD, KD, claim"
    answer = verdict(SCHNAPSEN, moves)
    assert answer["facts"] == {"ending": "close_failed", "by": 1, "band": "33_up", "points": 60}
    assert answer["points"] == [2, 0]


def test_closing_forfeits_the_bonus_for_the_last_trick():
    moves = "AH, 9C, close, JS, AS, JC, AC, TH, QC, KH, 9D, QH, JD, 9H, QD"
    answer = verdict(SIXTY_SIX, moves)
    assert (answer["card_points"], answer["facts"]["ending"]) == ([49, 13], "close_failed")


def test_the_swap_puts_the_turn_up_in_hand():
    assert "AH" in verdict(WITH_JACK, "swap, AH, JC, claim")["playable"][0]


def test_a_trick_of_nines_is_a_trick():
    facts = verdict(SIXTY_SIX, "9H, 9C, JS, AS, claim")["facts"]
    assert (facts["band"], facts["points"]) == ("under_33", 0)


@pytest.mark.parametrize(
    ("deal", "moves", "expected"),
    [
        (SCHNAPSEN, "AS", (1, "card_not_held")),
        (SCHNAPSEN, "claim", (1, "claim_out_of_time")),
        (SCHNAPSEN, "AH, JC, close, claim", (4, "claim_out_of_time")),
        (SCHNAPSEN, "AH, close", (2, "not_on_lead")),
        (SCHNAPSEN, "swap", (1, "swap_needs_lowest_trump")),
        (SCHNAPSEN, "marriage AH", (1, "no_marriage")),
        (SCHNAPSEN, "close, JS, JC", (3, "must_follow")),
        (SCHNAPSEN, "close, JS, AS, JC, AH, claim, TH", (7, "deal_over")),
        (SCHNAPSEN, "AH, JC, close, JS, AS, QC, TH", (7, "must_follow")),
        (SCHNAPSEN, "AH, JC", (None, "record_stops_short")),
        (SCHNAPSEN, "snapszer", (1, "unknown_move")),
        (SCHNAPSEN, "10H", (1, "unknown_move")),
        (WITH_JACK, "close, swap", (2, "stock_not_open")),
        (SIXTY_SIX, "swap", (1, "needs_trick")),
        (SIXTY_SIX, "close", (1, "needs_trick")),
        (SIXTY_SIX, "AH, 9C, close, marriage KH", (4, "marriage_too_late")),
        (SNAPSZER, "AC, KC, JC, JS", (4, "must_trump")),
        (SNAPSZER, "9S, 9H", (2, "must_follow")),
        (SNAPSZER, "AC, KC, JC, JH, JS, 9S, AS, KS, QC, 9C, KD, TC, close", (13, "unknown_move")),
        (SNAPSZER, "AC, KC, JC, JH, JD, QH, 9D, TD, 9S, TS, KS, QS, claim, AS", (14, "deal_over")),
        (SNAPSZER, "kontra by 2", (1, "kontra_by_wrong_side")),
        (SNAPSZER, "TH, kontra by 1", (2, "kontra_too_late")),
        (SNAPSZER, "kontra by 1, kontra by 0", (2, "rekontra_out_of_time")),
        (SNAPSZER, "kontra by 1, TH, 9H, AH, JH, kontra by 2", (6, "kontra_by_wrong_side")),
        (SNAPSZER, "kontra by 1, throw_in", (2, "throw_in_too_late")),
        (SNAPSZER, "TH, snapszer", (2, "snapszer_out_of_time")),
        (SNAPSZER, "AC, KC, snapszer", (3, "snapszer_out_of_time")),
        (SNAPSZER, "snapszer, TH, 9H, snapszer", (4, "snapszer_twice")),
    ],
)
def test_the_first_illegal_move_is_named_with_its_rule(deal, moves, expected):
    assert fault(deal, moves) == expected


def test_a_player_who_can_beat_the_card_must():
    deal = record(
        "schnapsen",
        ["KC AH TH KH QH", "AC JC JD QD AS"],
        stock=["QC", "TC", "JS", "AD", "TD", "KD", "TS", "KS", "QS", "JH"],
        leader=0,
    )
    assert fault(deal, "close, KC, JC") == (3, "must_beat")


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("marriage KS", (1, "sharp_needs_trick")),
        ("AC, JC, marriage QS", (3, "sharp_leads_king")),
        ("AC, JC, TC, QC, AD, JD, TD, QD, swap", (9, "sharp_last_card")),
        ("AC, JC, TC, QC, AD, JD, TD, QD, close", (9, "sharp_last_card")),
    ],
)
def test_sharp_rules_forbid_what_classic_ones_allow(moves, expected):
    assert fault(WITH_JACK, moves, preset="tournament") == expected
    assert fault(WITH_JACK, moves) == (None, "record_stops_short")


def test_partners_pool_their_points_once_the_called_card_is_played():
    answer = verdict(SNAPSZER, "marriage KH, 9H, AH, JH, AD, JD, TH, 9D, claim")
    assert (answer["facts"]["partner"], answer["points"]) == (2, [3, 0, 3, 0])


def test_a_caller_with_66_before_the_called_card_scores_alone():
    moves = "AC, KC, JC, JH, JD, TH, 9D, TD, TC, QC, 9C, QD, marriage KH, claim"
    assert result(SNAPSZER, moves) == ("early_claim", [2, 0, 0, 0])


def test_a_claim_one_point_short_loses_the_deal():
    deal = SNAPSZER | {"hands": [SNAPSZER["hands"][side] for side in (0, 2, 1, 3)]}
    moves = "AC, JC, KC, JH, KD, TH, AD, 9D, marriage KH, claim"
    answer = verdict(deal, moves)
    assert answer["card_points"][0] == 65
    assert answer["facts"]["won"] is False


TWO_VOIDS = record(
    "snapszer",
    ["AC TC KH QH AS TS", "TH 9H AD TD KD QD", "AH JH JD 9D KS QS", "KC QC JC 9C JS 9S"],
    caller=0,
    called_card="AH",
)


def test_a_second_trumper_must_overtrump_and_a_follower_need_not_beat_a_trump():
    playable = verdict(TWO_VOIDS, "AC, TH, AH, 9C, claim")["playable"]
    assert playable[1:] == [["9H", "TH"], ["AH"], ["9C", "JC", "KC", "QC"]]


def test_a_partners_trick_does_not_help_before_the_called_card():
    hands = ["KH QH AS TS AC 9D", "JD JS KC QC AD TD", "AH JH QS 9S KD QD", "TC JC 9C KS TH 9H"]
    deal = record("snapszer", hands, caller=0, called_card="AH")
    answer = verdict(deal, "AC, KC, JH, TC, QS, KS, TS, JS, marriage KH, claim")
    assert answer["card_points"] == [59, 0, 27, 0]
    assert answer["facts"]["won"] is False


def test_the_director_may_set_the_band_of_a_false_snapszer_claim():
    assert result(SNAPSZER, "marriage KH, claim") == ("claim", [0, 3, 0, 3])
    assert result(SNAPSZER, "marriage KH, claim", false_claim_band="33_up")[1] == [0, 1, 0, 1]


def test_the_partner_announces_snapszer_with_the_called_card():
    moves = "marriage KH, 9H, snapszer, AH, JH, AD, JD, TH, 9D, claim"
    assert result(SNAPSZER, moves) == ("snapszer", [6, 0, 6, 0])


def test_a_snapszer_fails_at_the_opponents_first_trick():
    assert result(SNAPSZER, "snapszer, kontra by 3, AC, KC, JC, JH") == ("snapszer", [0, 12, 0, 12])


def test_doublings_follow_the_first_trick_or_all_come_before_play():
    first, rest = "marriage KH, 9H, AH, JH", "AD, JD, TH, 9D, claim"
    late = f"kontra by 1, {first}, kontra by 0, kontra by 3, {rest}"
    early = f"kontra by 1, kontra by 0, kontra by 3, {first}, {rest}"
    before_play = {"doubling": "before_play"}
    assert verdict(SNAPSZER, late)["multiplier"] == 8
    assert verdict(SNAPSZER, early, options=before_play)["multiplier"] == 8
    assert fault(SNAPSZER, late, options=before_play) == (6, "kontra_too_late")
    assert fault(SNAPSZER, late, options={"max_kontra": 2}) == (7, "kontra_too_high")


def test_an_empty_hand_is_the_fifth_player_sitting_out():
    answer = verdict(SNAPSZER, "throw_in", hands=[*SNAPSZER["hands"], []])
    assert (answer["facts"]["sitting_out"], answer["points"]) == (4, [0, 2, 0, 2, 0])


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"game": "snerts"}, "game"),
        ({"hands": [["AH"], ["JC"]]}, "hands"),
        ({"hands": [SCHNAPSEN["hands"][0]] * 2}, "hands"),
        ({"hands": [[[]] * 5, [{}] * 5]}, "hands"),
        ({"stock": SCHNAPSEN["stock"][1:]}, "stock"),
        ({"stock": ["9H", *SCHNAPSEN["stock"][1:]]}, "stock"),
        ({"leader": True}, "leader"),
        ({"moves": "AH"}, "moves"),
        ({"trumps": "H"}, "trumps"),
    ],
)
def test_a_bad_set_up_is_refused_at_its_field(change, field):
    with pytest.raises(IllegalRecord) as caught:
        answer_referee(SCHNAPSEN | {"moves": []} | change, Wording())
    assert (caught.value.field, caught.value.move) == (field, None)
