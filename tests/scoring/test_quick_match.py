import json

import pytest

from games.errors import Refusal
from games.registry import GAMES
from games.rules import resolve_rules
from scoring.quick_match import EndsEarlier, QuickMatch, seat_people


def played(*deals, **options):
    match = QuickMatch(resolve_rules("points", "running", options), ("Ann", "Bea"))
    for number, scores in enumerate(deals, 1):
        match = match.with_deal(number, {"scores": scores})
    return match


@pytest.mark.parametrize(
    ("game", "people", "size", "sides"),
    [
        ("snerts", "abcd", 1, ["a", "b", "c", "d"]),
        ("snerts", "abcd", 2, ["ab", "cd"]),
        ("briscola", "abcd", 1, ["ab", "cd"]),
        ("briscola", "abcdef", 1, ["abc", "def"]),
        ("bauernschnapsen", "abcd", 1, ["ab", "cd"]),
    ],
)
def test_partners_follow_each_other(game, people, size, sides):
    assert list(map("".join, seat_people(GAMES[game], people, size))) == sides


@pytest.mark.parametrize(
    ("game", "people", "size", "counts"),
    [
        ("schnapsen", "abc", 1, "2"),
        ("snerts", "a", 1, "2–12"),
        ("briscola", "abcde", 1, "2–4, 6"),
        ("snerts", "abc", 2, "4, 6, 8, …"),
    ],
)
def test_a_refusal_says_how_many_can_play(game, people, size, counts):
    with pytest.raises(Refusal) as refused:
        seat_people(GAMES[game], people, size)
    assert refused.value.message.params["counts"] == counts


def test_a_correction_that_ends_the_match_earlier_has_to_be_agreed():
    match = played([1, 0], [1, 0], [0, 1], target=10)
    with pytest.raises(EndsEarlier) as asked:
        match.with_deal(1, {"scores": [9, 0]})
    shortened = match.with_deal(1, {"scores": [9, 0]}, may_end_at=asked.value.kept)
    assert (len(shortened.deals), shortened.sheet.winners) == (2, (0,))


def test_removing_a_deal_opens_a_match_that_was_ended():
    assert played([1, 0], [0, 3]).ended().without_deal(2).sheet.outcome is None


@pytest.mark.parametrize(
    "change",
    [
        lambda: played().ended(),
        lambda: played([1, 0]).ended().with_deal(2, {"scores": [1, 0]}),
        lambda: played([1, 0]).with_deal(3, {"scores": [1, 0]}),
        lambda: played().without_deal(0),
    ],
)
def test_impossible_changes_are_refused(change):
    with pytest.raises(Refusal):
        change()


def test_a_match_comes_back_from_json_as_it_was():
    match = played([1, 0], [0, 3], lowest_wins=True).ended()
    assert QuickMatch.from_json(json.loads(json.dumps(match.as_json()))) == match


@pytest.mark.parametrize(
    "name", ["game", "preset", "options", "names", "deals", "closed", "version"]
)
@pytest.mark.parametrize("value", ["x", [[]], {"a": 1}, ["\ud800", "b"], 1.5])
def test_damaged_json_is_refused(name, value):
    with pytest.raises(Refusal):
        QuickMatch.from_json(played([1, 0]).as_json() | {name: value})
