from random import Random

import pytest
from django.db import transaction

from games.made_up import made_up_deal
from games.registry import GAMES
from games.rules import resolve_rules
from scoring.formats.registry import FORMATS
from tests.games.examples import EXAMPLES, narrowed

OFFERED = [
    (game.key, format_.key, team_size)
    for game in GAMES.values()
    for format_ in FORMATS.values()
    for team_size in (game.team_sizes[:2] if format_.side_size == 1 else [1])
    if format_.suits(game) and format_.has_draw
]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_a_worked_scorecard_comes_out_as_expected(visitor, example):
    expected = example["expected"]
    status = 400 if "error" in expected else 200
    answer = visitor.post("score/", example["request"], status=status)
    assert narrowed({"error": answer} if status == 400 else answer, expected) == expected


def play_deal_by_deal(api, card, rules):
    random, sides = Random(1), len(card["sides"])
    while not card["finished"]:
        played = len(card["deals"])
        facts = made_up_deal(rules, sides, random, played % sides)
        card = api.write("PUT", card, f"deals/{played + 1}", {"facts": facts})


@pytest.mark.slow
@pytest.mark.parametrize(("game", "format_", "team_size"), OFFERED)
def test_a_format_that_suits_a_game_is_played_to_a_full_ranking(api, game, format_, team_size):
    rules = resolve_rules(game)
    count = 2 * rules.game.usual_table_size * FORMATS[format_].side_size + 1
    event, _ = api.new_event(0, game, format_)
    names = [" & ".join(f"P{n}{letter}" for letter in "ab"[:team_size]) for n in range(count)]
    api.post(event + "entries/many/", {"names": names})

    with transaction.atomic():  # Standings and ratings are then worked out once, at the end.
        first, *others = api.post(event + "rounds/", {"number": 1})["scorecards"]
        play_deal_by_deal(api, first, rules)
        number = 1
        while True:
            for card in others:
                api.write("PUT", card, "result", {"winners": [0]})
            if FORMATS[format_].expects_absences and number == 3:
                api.post(event + "finish/")
            if api.get(event)["finished"]:
                break
            number += 1
            others = api.post(event + "rounds/", {"number": number})["scorecards"]

    rows = api.get(event + "standings/")["rows"]
    assert sorted(row["name"] for row in rows) == sorted(names)
    assert rows[0]["rank"] == 1
    assert rows[0]["played"] > 0
