import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.errors import Refusal
from games.fields import Choice, Flag, PerSide, Side
from games.messages import Wording
from games.registry import GAMES
from games.rules import resolve_rules
from scoring.requests import answer_score
from tests.games.examples import EXAMPLES, narrowed

CLAIM = {"caller": 0, "partner": 2, "ending": "claim", "won": True, "band": "under_33"}


def score(game, facts, sides=None, **options):
    rules = resolve_rules(game, None, options)
    return rules.game.score_deal(facts, rules.options, sides or rules.game.table_sizes[0])


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_worked_scorecards_come_out_as_expected(example):
    try:
        answer = answer_score(example["request"], Wording())
    except Refusal as refusal:
        answer = {"error": {"deal": refusal.deal, "field": refusal.field}}
    assert narrowed(answer, example["expected"]) == example["expected"]


def test_a_deal_explains_its_arithmetic():
    doubled = score("snapszer", CLAIM | {"kontra": 2})
    assert str(doubled.explanation) == "under 33: 2 × Rekontra 4 = 8"
    alone = score("snapszer", CLAIM | {"partner": None, "kontra": 1}, solo_factor=3)
    assert str(alone.explanation) == "under 33: 2 × Kontra 2 × alone 3 = 12"
    assert (alone.points, alone.multiplier) == ((12, 0, 0, 0), 6)


def test_the_solo_factor_does_not_raise_what_opponents_win():
    lost = score("snapszer", CLAIM | {"partner": None, "won": False}, solo_factor=3)
    assert lost.points == (0, 2, 2, 2)


@pytest.mark.parametrize(
    ("bid", "factor"), [(70, 1), (71, 2), (80, 2), (81, 3), (91, 4), (100, 4), (101, 5), (118, 5)]
)
def test_high_bids_multiply_only_with_bid_steps(bid, factor):
    facts = {"caller": 0, "partner": 1, "bid": bid, "points": 118}
    assert score("briscola_chiamata", facts).points[0] == 2 * factor
    assert score("briscola_chiamata", facts, bid_steps=False).points[0] == 2


def test_a_chiamata_caller_who_takes_nothing_pays_double():
    assert score("briscola_chiamata", {"caller": 0, "points": 0}).points == (-8, 2, 2, 2, 2)


def test_the_snerts_pile_can_be_another_size():
    assert score("snerts", {"played": [0, 3], "left": [15, 1]}, pile_size=15).points == (-15, 2)
    with pytest.raises(Refusal, match="from 0 to 11"):
        score("snerts", {"played": [0, 3], "left": [12, 1]}, pile_size=11)


@pytest.mark.parametrize(
    ("game", "sides", "facts", "field"),
    [
        ("snerts", 3, {"played": [1, None, 2], "left": [1, 1, 1]}, "played"),
        ("snerts", 3, {"played": [1, None, 2], "left": [1, None, 1], "caller": 1}, "caller"),
        ("snerts", 2, {"played": [1, None], "left": [1, None]}, "played"),
        ("schnapsen", 2, {"ending": "revoke"}, "by"),
        ("schnapsen", 2, {"ending": "claim", "by": 0, "points": 0, "band": "under_33"}, "band"),
        ("sixty_six", 2, {"ending": "claim", "by": 0, "points": 1}, "points"),
        ("sixty_six", 2, {"ending": "played_out", "by": 0}, "band"),
        ("sixty_six", 2, {"ending": "draw", "by": 0}, "by"),
        ("sixty_six", 2, {"ending": "draw", "points": 40}, "points"),
        ("snapszer", 4, CLAIM | {"sitting_out": 1}, "sitting_out"),
        ("snapszer", 5, CLAIM | {"sitting_out": 2}, "sitting_out"),
        ("snapszer", 4, CLAIM | {"won": None}, "won"),
        ("snapszer", 4, CLAIM | {"caller": None}, "caller"),
        ("snapszer", 4, CLAIM | {"called_card": "8H"}, "called_card"),
        ("snapszer", 4, CLAIM | {"ending": "early_claim", "won": False}, "won"),
        ("snapszer", 4, {"caller": 0, "ending": "thrown_in", "kontra": 1}, "kontra"),
        ("snapszer", 4, {"caller": 0, "ending": "thrown_in", "won": True}, "won"),
        ("snapszer", 4, {"ending": "redeal", "won": False}, "won"),
        ("snapszer", 4, {"ending": "redeal", "points": 0}, "points"),
        ("briscola", 3, {"points": [59, 60, 1]}, "points"),
        ("briscola_chiamata", 5, {"caller": 0, "points": 119}, "points"),
        ("briscola_chiamata", 5, {"caller": 0, "partner": 0, "points": 70}, "partner"),
        ("le_truc", 2, {"winner": 0, "raises": 4, "folded": True}, "folded"),
        ("le_truc", 2, {"winner": None, "folded": True}, "folded"),
    ],
)
def test_impossible_facts_are_refused_at_their_field(game, sides, facts, field):
    with pytest.raises(Refusal) as caught:
        score(game, facts, sides)
    assert caught.value.field == field


def test_german_whist_counts_13_or_26_tricks_and_nothing_between():
    with pytest.raises(Refusal, match="26, 13"):
        resolve_rules("german_whist", None, {"counted": 20})


@pytest.mark.parametrize(
    ("game", "preset", "possible", "impossible"),
    [
        ("schnapsen", None, [9, 6], [10, 6]),
        ("schnapsen", None, [7, 0], [7, 7]),
        ("snapszer", None, [24, 25, 0, 0], [24, -1, 0, 0]),
        ("german_whist", "endgame", [52, 39], [52, 40]),
        ("briscola", None, [2, 1], [3, 1]),
        ("briscola", "five_deals", [310, 290], [310, 280]),
        ("briscola_chiamata", None, [4, -1, -1, -1, -1], [4, 1, -1, -1, -1]),
        ("le_truc", None, [27, 11], [28, 11]),
    ],
)
def test_totals_that_no_play_could_produce_are_refused(game, preset, possible, impossible):
    rules = resolve_rules(game, preset)
    rules.game.check_totals(possible, rules.options)
    with pytest.raises(Refusal):
        rules.game.check_totals(impossible, rules.options)


def test_the_snapszer_call_moves_on_except_after_a_redeal():
    suggest = GAMES["snapszer"].suggest
    assert suggest([], 4) == {"caller": 0}
    assert suggest([CLAIM | {"caller": 3}], 4) == {"caller": 0}
    assert suggest([CLAIM, {"ending": "redeal"}], 5) == {"caller": 1, "sitting_out": 0}


def test_a_snapszer_rotation_is_offered_the_series_first():
    assert GAMES["snapszer"].preset_for("rotation") == "series"
    assert GAMES["snapszer"].preset_for("swiss") == "classic"


def values_of(field, sides):
    if isinstance(field, Choice):
        return st.sampled_from(list(field.choices))
    if isinstance(field, Flag):
        return st.booleans()
    if isinstance(field, Side):
        return st.integers(0, sides - 1)
    numbers = st.integers(field.least, field.most)
    if isinstance(field, PerSide):
        return st.lists(numbers | st.none(), min_size=sides, max_size=sides)
    return numbers


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@settings(derandomize=True, max_examples=60, deadline=None)
@given(data=st.data())
def test_any_facts_are_either_scored_or_refused_in_words(game, data):
    sides = data.draw(st.sampled_from(game.table_sizes[:2]))
    rules = resolve_rules(game.key, data.draw(st.sampled_from(list(game.presets))))
    optional = {field.name: values_of(field, sides) | st.none() for field in game.facts}
    required = {field.name: values_of(field, sides) for field in game.facts if field.required}
    others = {name: values for name, values in optional.items() if name not in required}
    facts = data.draw(st.fixed_dictionaries(required, optional=others))
    try:
        scored = game.score_deal(facts, rules.options, sides)
    except Refusal as refusal:
        assert refusal.field in optional
        assert "%(" not in str(refusal.message)
    else:
        assert len(scored.points) == sides
        assert "%(" not in str(scored.explanation)
