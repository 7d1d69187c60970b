from dataclasses import replace
from fractions import Fraction

import pytest

from games.errors import Refusal
from games.rules import resolve_rules
from scoring.formats.base import Draw, Pairing
from scoring.formats.by_hand import check_lineup, with_places_swapped, with_table_added
from scoring.formats.registry import FORMATS
from scoring.formats.rotation import Rotation
from scoring.outcome import Outcome, places_by, walkover
from scoring.pairing import history
from scoring.ranking.attendance import Attendance
from scoring.ranking.ledger import Ledger
from scoring.ranking.opponents import head_to_head
from scoring.records import Entrant, Round, Stage, Table
from scoring.sides import seat
from scoring.standings import rank_stage

RANKING = ("points", "score", "wins", "difference", "buchholz", "sonneborn_berger")


class Pairs(Rotation):
    side_size = 2


def played(*matches, entrants=4):
    """One round for each match: its sides, and their scores or its outcome."""
    rounds = []
    for number, (lineup, result) in enumerate(matches, 1):
        entries, side_of = seat(lineup)
        outcome = Outcome(places_by(result), result) if isinstance(result, tuple) else result
        rounds.append(Round(number, (Table(number, entries, outcome, side_of=side_of),)))
    field = tuple(Entrant(each) for each in range(1, entrants + 1))
    return Stage("free", resolve_rules("points"), {}, field, tuple(rounds), RANKING)


def figures(stage):
    return {row.entry: tuple(row.metrics.values()) for row in rank_stage(stage).rows}


def test_each_partner_gets_the_whole_result_and_only_opponents_count_for_tie_breaks():
    stage = played(([[1, 2], [3, 4]], (70, 50)), ([[1, 3], [2, 4]], (61, 59)))
    half = Fraction(1, 2)
    assert figures(stage) == {
        1: (2, 131, 2, 22, 1, 1),
        2: (1, 129, 1, 18, 2, half),
        3: (1, 111, 1, -18, 2, half),
        4: (0, 109, 0, -22, 3, 0),
    }


def test_sides_may_differ_in_size_and_take_no_part():
    stage = played(([[4, 5], [1, 2], 3], Outcome((None, 2, 1), (0, 5, 9))), entrants=5)
    assert {entry: each[:4] for entry, each in figures(stage).items() if entry < 5} == {
        1: (0, 5, 0, -4),
        2: (0, 5, 0, -4),
        3: (1, 9, 1, 4),
        4: (0, 0, 0, 0),
    }


def test_a_walkover_is_won_and_lost_by_whole_sides():
    stage = played(([[1, 2], [3, 4]], walkover(2, frozenset({1}))))
    assert {entry: each[0] for entry, each in figures(stage).items()} == {1: 1, 2: 1, 3: 0, 4: 0}
    assert Attendance(stage).gave_up() == {3, 4}


def test_partners_have_not_met():
    stage = played(([[1, 2], [3, 4]], (70, 50)))
    ledger = Ledger(stage, {})
    assert head_to_head(ledger, [1, 2]) == {1: 0, 2: 0}
    assert head_to_head(ledger, [2, 3]) == {2: ledger.unit, 3: 0}
    assert history.meetings(stage)[1] == {3: 1, 4: 1}
    again = history.with_warnings(stage, Draw((Pairing.of([[1, 3], [2, 4]]),)))
    assert [[ref.key for ref in each.params.values()] for each in again.warnings] == [
        [1, 4],
        [2, 3],
    ]


def test_a_bye_beside_two_pairs_is_worth_a_win():
    stage = played(([[1, 2], [3, 4]], (70, 50)), entrants=5)
    stage = replace(stage, rounds=(replace(stage.rounds[0], byes=(5,)),))
    assert figures(stage)[5][0] == 1


def test_changes_by_hand_keep_the_sides():
    stage = played(([[1, 2], [3, 4]], None), entrants=8)
    assert with_places_swapped(stage, 2, 3).tables[0].sides == ((1, 3), (2, 4))
    grown = with_table_added(stage, [[5, 6], [7, 8]])
    assert [each.sides for each in grown.tables] == [((1, 2), (3, 4)), ((5, 6), (7, 8))]


@pytest.mark.parametrize(
    ("format_", "game", "lineup", "code"),
    [
        (FORMATS["knockout"], "briscola", [[1, 2], [3, 4]], "no_shared_sides"),
        (FORMATS["free"], "schnapsen", [[1, 2], [3, 4]], "players_on_side"),
        (FORMATS["free"], "bauernschnapsen", [[1, 2], 3], "players_on_side"),
        (FORMATS["free"], "briscola", [[1, 2], 3, 4], "team_too_large_for_table"),
        (FORMATS["free"], "briscola", [[1, 2, 3, 4]], "wrong_table_size"),
        (FORMATS["free"], "points", [[1, 2], []], "empty_side"),
        (Pairs(), "points", [1, 2, 3, 4], "side_size"),
    ],
)
def test_sides_that_cannot_be(format_, game, lineup, code):
    with pytest.raises(Refusal) as refused:
        check_lineup(format_, resolve_rules(game).game, lineup, dict.fromkeys(range(5), 1))
    assert refused.value.message.code == code


def test_people_enter_a_game_for_pairs_alone_where_they_get_a_partner():
    game = resolve_rules("bauernschnapsen").game
    for format_, players in ((Pairs(), 1), (FORMATS["free"], 1), (FORMATS["free"], 2)):
        format_.check_entry(game, {}, players)
    for format_, players in ((Pairs(), 2), (FORMATS["swiss"], 1), (FORMATS["free"], 3)):
        with pytest.raises(Refusal):
            format_.check_entry(game, {}, players)
