from random import Random

import pytest

from games.cards import card_points
from games.messages import Wording
from games.referee import IllegalRecord, answer_referee
from games.referee.moves import read_move
from games.referee.random_play import random_deal
from games.referee.records import set_up
from games.rules import resolve_rules

TABLES = [
    ("schnapsen", "classic", 2),
    ("schnapsen", "tournament", 2),
    ("sixty_six", "classic", 2),
    ("snapszer", "long_ladder", 4),
    ("snapszer", "classic", 5),
]


@pytest.fixture(scope="module", params=TABLES, ids=str)
def played(request):
    game, preset, sides = request.param
    rules, rng = resolve_rules(game, preset), Random(7)
    deals = [
        random_deal(rules, sides, rng, leader=number % sides, reckless=number % 3 > 0)
        for number in range(150)
    ]
    return rules, sides, deals


def test_the_scorer_accepts_whatever_legal_play_produces(played):
    rules, sides, deals = played
    for deal in deals:
        answer = answer_referee(deal.record, Wording())
        assert answer["facts"] == deal.facts
        score = rules.game.score_deal(deal.facts, rules.options, sides)
        assert list(score.points) == answer["points"]
        assert any(score.points) != score.void
    assert len({deal.facts["ending"] for deal in deals}) >= 4


def test_cards_and_their_points_are_conserved_after_every_move(played):
    rules, _, deals = played
    for deal in deals:
        play = set_up(rules, deal.record)
        for move in deal.record["moves"]:
            play.make(read_move(move))
            piles = [*play.hands, *play.taken, getattr(play, "stock", [])]
            cards = [card for pile in piles for card in pile] + [card for _, card in play.trick]
            assert sorted(cards) == sorted(rules.game.cards)
            assert card_points(cards) == 120


def test_the_error_points_at_a_planted_illegal_card(played):
    rules, _, deals = played
    rng, codes = Random(11), set()
    for deal in deals:
        play, moves, wrong = set_up(rules, deal.record), deal.record["moves"], []
        for index, move in enumerate(map(read_move, moves)):
            if move.card:
                hand = set(play.hands[play.turn])
                withheld = sorted(hand - set(play.allowed_cards()))
                wrong += [(index, card) for card in withheld or [min(rules.game.cards - hand)]]
            play.make(move)
        for index, card in rng.sample(wrong, min(3, len(wrong))):
            tampered = [*moves[:index], card, *moves[index + 1 :]]
            with pytest.raises(IllegalRecord) as caught:
                answer_referee(deal.record | {"moves": tampered}, Wording())
            assert caught.value.move == index + 1
            codes.add(caught.value.code)
    assert codes >= {"card_not_held", "must_follow", "must_beat", "must_trump"}


def test_a_played_out_sixty_six_adds_ten_for_the_last_trick():
    rules, rng, endings = resolve_rules("sixty_six"), Random(1), set()
    for _ in range(200):
        deal = random_deal(rules, 2, rng, reckless=True)
        if deal.facts["ending"] in ("played_out", "draw"):
            counts = answer_referee(deal.record, Wording())["card_points"]
            if not any(move.startswith("marriage") for move in deal.record["moves"]):
                assert sum(counts) == 130
            ahead = None if counts[0] == counts[1] else counts.index(max(counts))
            assert deal.facts.get("by") == ahead
            endings.add(deal.facts["ending"])
    assert endings == {"played_out", "draw"}
