from dataclasses import replace

import pytest

from games.asking import check_conditions, unasked
from games.fields import Choice, Flag, PerSide, Side, Whole
from games.messages import term
from games.registry import GAMES

LABEL = term("Label")
CONTRACT = Choice("contract", LABEL, dict.fromkeys(["normal", "gang", "redeal"], LABEL))
FACTS = (
    Whole("points", LABEL, 0, 66, unless={"last_trick": (True,)}),
    Flag("last_trick", LABEL, only_if={"contract": ("normal",)}),
    Side("by", LABEL, nullable=True, unless={"contract": ("redeal",)}),
    Flag("won", LABEL, unless={"by": (None,)}),
    CONTRACT,
)
BAND = {"band", "points"}


@pytest.mark.parametrize(
    ("answers", "left_out"),
    [
        ({}, set()),
        ({"contract": "normal", "last_trick": False, "by": 0}, set()),
        ({"contract": "normal", "last_trick": True}, {"points"}),
        ({"contract": "gang", "last_trick": False}, {"last_trick", "points"}),
        ({"by": None}, {"won"}),
        ({"contract": "redeal", "by": 1}, {"last_trick", "points", "by", "won"}),
    ],
)
def test_an_answer_rules_out_facts_and_what_depends_on_them(answers, left_out):
    assert unasked(FACTS, answers, 2) == left_out


def test_a_fact_that_the_rules_leave_off_the_form_rules_nothing_out():
    assert unasked(FACTS[:-1], {"contract": "redeal"}, 2) == set()


@pytest.mark.parametrize(
    ("game", "left_out"),
    [
        ("schnapsen", {"played_out": BAND, "revoke": BAND}),
        ("sixty_six", {"revoke": BAND, "draw": {"by", *BAND}}),
        (
            "snapszer",
            {
                "snapszer": BAND,
                "early_claim": {"won"},
                "thrown_in": {"won", *BAND},
                "redeal": {"partner", "won", "kontra", "called_card", *BAND},
            },
        ),
    ],
)
def test_an_ending_is_not_asked_what_does_not_bear_on_its_score(game, left_out):
    facts = GAMES[game].facts
    endings = next(fact.choices for fact in facts if fact.name == "ending")
    found = {ending: unasked(facts, {"ending": ending}, 4) for ending in endings}
    assert {ending: names for ending, names in found.items() if names} == left_out


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (Flag("x", LABEL, only_if={"contrakt": ("gang",)}), "contrakt does not offer"),
        (Flag("x", LABEL, unless={"contract": "gang"}), "contract does not offer"),
        (Flag("x", LABEL, unless={"points": (0,)}), "points does not offer"),
        (Flag("x", LABEL, required=True, unless={"won": (True,)}), "needed in every deal"),
        (PerSide("x", LABEL, 0, 9, gaps=True, unless={"won": (True,)}), "needed in every deal"),
        (replace(CONTRACT, unless={"won": (True,)}), "cycle"),
    ],
)
def test_a_condition_that_cannot_work_is_refused(mistake, complaint):
    with pytest.raises(ValueError, match=complaint):
        check_conditions((*FACTS, mistake), 2)
