import pytest

from games.checks import check_team_size
from games.decks import deck_suits
from games.errors import Refusal
from games.match_rules import describe_house_rules
from games.registry import GAMES
from games.rules import alter_rules, resolve_rules, stored_rules
from games.sixty_six_words import OWN_WORDS
from scoring.results import read_result
from scoring.sheet import as_written
from tests.games.test_scoring import score

CLAIM = {"ending": "claim", "by": 0, "band": "33_up"}
SNAPSZER = {"ending": "snapszer", "by": 0, "won": True}
CALL = {"caller": 0, "ending": "claim", "won": True, "band": "33_up"}
THROWN_IN = {"caller": 0, "ending": "thrown_in"}
NORMAL = {"by": 0, "won": True, "band": "33_up"}
GANG = {"contract": "gang", "by": 0, "won": True}
ALL = {"contracts": "all"}


@pytest.mark.parametrize(
    ("game", "options", "facts", "field"),
    [
        ("snapszer_two", {}, CLAIM | {"won": True}, "won"),
        ("snapszer_two", {}, CLAIM | {"kontra": 2}, "kontra"),
        ("snapszer_two", {}, CLAIM | {"ending": "played_out"}, "band"),
        ("snapszer_two", {}, CLAIM | {"band": "under_33", "points": 0}, "band"),
        ("snapszer_two", {}, {"ending": "close_failed", "by": 0}, "band"),
        ("snapszer_two", {}, SNAPSZER | {"won": None}, "won"),
        ("snapszer_two", {}, SNAPSZER | {"points": 20}, "points"),
        ("snapszer_two", {"snapszer_value": None}, SNAPSZER, "ending"),
        ("snapszer_three", {}, CALL | {"partner": 1}, "partner"),
        ("snapszer_three", {}, CALL | {"held_ace": True}, "held_ace"),
        ("snapszer_three", {}, CALL | {"ending": "last_trick"}, "band"),
        ("snapszer_three", {}, CALL | {"sitting_out": 1}, "sitting_out"),
        ("snapszer_three", {}, THROWN_IN | {"kontra": 1}, "kontra"),
        ("snapszer_three", {}, THROWN_IN | {"won": True}, "won"),
        ("snapszer_three", {}, {"ending": "redeal", "won": False}, "won"),
        ("bauernschnapsen", {}, NORMAL | {"last_trick": True}, "band"),
        ("bauernschnapsen", {}, NORMAL | {"band": None}, "band"),
        ("bauernschnapsen", {}, NORMAL | {"forehand": 1}, "by"),
        ("bauernschnapsen", {}, NORMAL | {"kontra": 4}, "kontra"),
        ("bauernschnapsen", {}, GANG | {"points": 0}, "points"),
        ("bauernschnapsen", {}, GANG | {"won": None}, "won"),
        ("bauernschnapsen", {}, GANG | {"contract": "assbettler"}, "contract"),
        ("bauernschnapsen", {}, GANG | {"contract": "kontraschnapser", "forehand": 0}, "by"),
        ("bauernschnapsen", {}, {"contract": "redeal", "by": 0}, "by"),
        ("bauernschnapsen", ALL, GANG | {"contract": "damengang"}, "contract"),
        ("bauernschnapsen", ALL, GANG | {"contract": "farbenringerl", "won": False}, "won"),
        ("dreierschnapsen", ALL, GANG | {"contract": "herrenschnapser", "kontra": 1}, "kontra"),
        ("dreierschnapsen", {"contracts": "plain"}, GANG | {"contract": "bettler"}, "contract"),
    ],
)
def test_what_cannot_happen_is_refused_at_its_field(game, options, facts, field):
    with pytest.raises(Refusal) as caught:
        score(game, facts, **options)
    assert caught.value.field == field


def test_every_contract_has_its_value():
    values = {
        "bettler": 4, "assbettler": 5, "schnapser": 6, "damengang": 7, "koenigsgang": 8, "gang": 9,
        "zehnergang": 10, "kontraschnapser": 12, "bauernschnapser": 12, "farbenringerl": 18,
        "kontrabauernschnapser": 24, "herrenschnapser": 24,
    }  # fmt: skip
    for key, value in values.items():
        assert score("dreierschnapsen", GANG | {"contract": key}, **ALL).points == (value, 0, 0)
    lost = GANG | {"contract": "bettler", "won": False, "kontra": 2}
    explanation = score("bauernschnapsen", lost, bettler_value=5).explanation
    assert str(explanation) == "Bettler lost: 5 × Retour 4 = 20"


def test_options_decide_the_table_the_deck_and_the_way_of_writing():
    three = resolve_rules("snapszer_three")
    with pytest.raises(Refusal, match="tables of 3\\."):
        three.game.check_sides(4)
    four = alter_rules(three, {"dealer_shares": True})
    assert four.game.check_sides(4) == 4
    assert alter_rules(four, {"dealer_shares": False}) == three
    for dealer in (None, 0):
        with pytest.raises(Refusal):
            four.score_deal(CALL | {"sitting_out": dealer}, 4)

    assert deck_suits(resolve_rules("snapszer_two").game, "tell", 20)
    assert not deck_suits(stored_rules("snapszer_two", "classic", {"nines": True}).game, "tell", 20)
    assert as_written(9, resolve_rules("bauernschnapsen")) == 9
    assert as_written(9, resolve_rules("bauernschnapsen", None, {"count_down": True})) == 15


def test_a_form_offers_only_what_the_options_allow():
    def offered(game, **options):
        rules = resolve_rules(game, None, options)
        return {fact.name: fact.picks(2) for fact in rules.game.facts_for(rules.options, 2)}

    bare = offered("snapszer_two", snapszer_value=None, max_kontra=0)
    assert list(bare) == ["ending", "by", "band", "points"]
    assert "snapszer" not in bare["ending"]
    plain = offered("bauernschnapsen", contracts="plain", max_kontra=1)
    assert (len(plain["contract"]), plain["kontra"]) == (7, [0, 1])


def test_forehand_moves_on_whoever_declared():
    suggest = GAMES["dreierschnapsen"].suggest
    assert suggest([], 3) == {"by": 0}
    assert suggest([NORMAL | {"by": 1}, GANG, {"contract": "redeal"}], 3) == {"by": 0}


def test_a_slip_shows_a_schneider_and_only_games_won_a_retourschneider():
    rules = resolve_rules("bauernschnapsen", "all_contracts")
    results = [{"totals": [24, 0]}, {"totals": [24, 23]}, {"games": [4, 0]}]
    assert [read_result(rules, 2, each)[1].games for each in results] == [(2, 0), (1, 0), (4, 0)]
    read_result(resolve_rules("snapszer_two"), 2, {"totals": [18, 6]})
    with pytest.raises(Refusal, match="more than 18"):
        read_result(resolve_rules("snapszer_two"), 2, {"totals": [19, 6]})


def test_bauernschnapsen_asks_for_pairs():
    with pytest.raises(Refusal, match="Enter two players together"):
        check_team_size(GAMES["bauernschnapsen"], 1, None)


def test_the_rule_sheet_names_the_house_rules_in_force():
    def said(**options):
        return str(*describe_house_rules(resolve_rules("snapszer_three", None, options)))

    assert "the cost of giving up" in said()
    assert "dealer" not in said()
    assert "dealer" in said(dealer_shares=True)


@pytest.mark.parametrize(
    ("game", "options", "figure", "is_named"),
    [
        ("snapszer_two", {"schneider_double": True}, "won to nothing", True),
        ("snapszer_two", {"snapszer_value": None}, "Snapszer", False),
        ("dreierschnapsen", {}, "binding both", True),
        ("dreierschnapsen", {"retourschneider": True, "target": None}, "Retourschneider", False),
    ],
)
def test_a_house_rule_is_named_where_it_applies(game, options, figure, is_named):
    assert (figure in str(*describe_house_rules(resolve_rules(game, None, options)))) == is_named


def test_a_nerts_event_stored_without_the_pile_option_keeps_its_rule():
    def allows_it(rules):
        paragraphs = rules.game.describe_play(rules.options, rules.preset, "french")
        return any("onto your work cards" in str(each) for each in paragraphs)

    assert allows_it(stored_rules("snerts", "nerts", {"penalty": 2}))
    assert not allows_it(stored_rules("snerts", "snerts", {"penalty": 2}))
    assert allows_it(resolve_rules("snerts", "snerts", {"pile_to_work": True}))
    assert not allows_it(resolve_rules("snerts", "nerts", {"pile_to_work": False}))


def test_sixty_six_uses_every_text_that_it_has_its_own_words_for():
    rules = resolve_rules("sixty_six")
    game, options = rules.game, rules.options
    closes = [CLAIM | {"ending": ending} for ending in ("close_won", "close_failed")]
    used = [
        *game.describe_play(options, rules.preset, "tell"),
        *game.describe_scoring(options),
        *game.facts[0].choices.values(),
        game.facts[1].help,
        *(tally.label for tally in game.statistics(closes, 0, options, 2)),
        *(rules.score_deal(each, 2).explanation.params["reason"] for each in closes),
    ]
    assert {own.text for own in OWN_WORDS} <= {each.text for each in used}
