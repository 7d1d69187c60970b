from collections import Counter
from random import Random

import pytest

from games.errors import Conflict, Refusal
from scoring.formats.base import Draw, Pairing
from scoring.formats.double_knockout import DoubleKnockout
from scoring.formats.knockout import Knockout
from scoring.outcome import Outcome, walkover
from tests.scoring.bracket_night import Night, seats, won_by

SINGLE, DOUBLE = Knockout(), DoubleKnockout()
NOBODY_CAME = walkover(2, frozenset({0, 1}))


def by_hand(*tables, byes=()):
    return Draw(tuple(map(Pairing, tables)), byes)


def test_top_seeds_meet_last_and_get_the_byes():
    assert seats(Night(SINGLE, 8).draw()) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    draw = Night(SINGLE, 6).draw()
    assert (seats(draw), draw.byes) == ([(4, 5), (3, 6)], (1, 2))


def test_losers_of_one_round_are_level():
    assert Night(SINGLE, 8).finish() == [1, 2, 3, 3, 5, 5, 5, 5]


def test_third_place_is_played_beside_the_final():
    night = Night(SINGLE, 5, third_place=True)
    assert night.finish() == [1, 2, 3, 4, 5]
    assert [table.entries for table in night.stage.rounds[-1].tables] == [(1, 2), (4, 3)]


def test_a_draw_waits_for_results_and_stops_after_the_final():
    night = Night(SINGLE, 4)
    night.draw()
    night.win(1)
    with pytest.raises(Conflict, match="1 more table"):
        night.draw()
    night.finish()
    with pytest.raises(Conflict, match="final has been played"):
        night.draw()


def test_a_withdrawal_becomes_a_walkover():
    night = Night(SINGLE, 4)
    night.draw()
    night.play()
    night.withdraw(1)
    assert night.draw().tables == (Pairing((1, 2), "R2-1", (1,)),)
    assert night.ranks == [2, 1, 3, 3]


@pytest.mark.parametrize(("third_place", "ranks"), [(False, [2, 1, 2, 2]), (True, [3, 1, 2, 3])])
def test_an_empty_semi_final_makes_the_final_a_walkover(third_place, ranks):
    night = Night(SINGLE, 4, third_place=third_place)
    night.draw()
    night.record({night.table_of(1).id: NOBODY_CAME})
    night.win(2)
    night.draw()
    assert night.table_of(2).outcome.is_walkover
    assert SINGLE.is_over(night.stage)
    assert night.ranks == ranks


def test_a_corrected_quarter_final_undermines_only_what_was_built_on_it():
    night = Night(SINGLE, 8, third_place=True)
    night.finish()
    quarter = night.tables[1]
    assert not SINGLE.undermined(night.stage, quarter.id, Outcome((1, 2), (7, 3)))
    fallen = SINGLE.undermined(night.stage, quarter.id, won_by(quarter, 5))
    assert [t.slot for t in night.tables if t.id in fallen] == ["R2-1", "R3-1", "third"]
    night.void(*fallen)
    night.record({quarter.id: won_by(quarter, 5)})
    assert SINGLE.next_round_index(night.stage) == 1
    assert seats(night.draw()) == [(1, 5)]
    assert night.finish() == [1, 2, 3, 5, 4, 5, 5, 5]


def test_a_voided_table_is_replayed_in_its_slot_with_swapped_seats():
    night = Night(SINGLE, 6)
    night.draw()
    night.swap(1, 5)
    night.void(night.table_of(4).id)
    assert SINGLE.ready(night.stage) == [(0, Pairing((4, 1), "R1-2"))]


def test_later_rounds_follow_who_really_sat_where():
    night = Night(SINGLE, 6)
    night.draw()
    night.swap(2, 5)
    night.swap(4, 6)
    night.play()
    assert seats(night.draw()) == [(1, 2), (5, 3)]


def test_a_match_is_ready_as_soon_as_its_feeders_are_finished():
    night = Night(SINGLE, 8)
    night.draw()
    night.win(1)
    assert SINGLE.ready(night.stage) == []
    night.win(5)
    assert SINGLE.ready(night.stage) == [(1, Pairing((1, 5), "R2-1"))]
    night.save(1, [Pairing((1, 5), "R2-1")])
    night.play()
    assert SINGLE.next_round_index(night.stage) == 1
    assert seats(night.draw()) == [(2, 3)]


def test_a_first_round_from_the_bag_need_not_be_a_power_of_two():
    night = Night(SINGLE, 6)
    night.draw(by_hand((1, 2), (3, 4), (5, 6)))
    night.play()
    draw = night.draw()
    assert (seats(draw), draw.byes) == ([(3, 5)], (1,))
    assert night.finish() == [1, 4, 2, 4, 3, 4]


def test_a_later_round_by_hand_may_change_opponents_but_not_revive_a_loser():
    night = Night(SINGLE, 8)
    night.draw()
    night.play()
    with pytest.raises(Refusal, match="entry 8 has no match"):
        night.draw(by_hand((1, 8), (2, 3)))
    with pytest.raises(Refusal, match="entry 4, entry 3"):
        night.draw(by_hand((1, 2), byes=(3, 4)))
    night.draw(by_hand((1, 2), (3, 4)))
    assert night.finish()[:4] == [1, 3, 2, 3]


def test_the_picture_holds_matches_still_to_come():
    night = Night(SINGLE, 3)
    night.draw()
    bye, semi, final = SINGLE.picture(night.stage)
    assert (bye.status, semi.status, final.status) == ("bye", "playing", "waiting")
    assert [(line.entry, line.source.slot) for line in final.lines] == [(1, "R1-1"), (None, "R1-2")]
    assert str(final.title) == "Final"


def test_the_best_two_of_each_table_go_on_and_part():
    night = Night(SINGLE, 16, table_size=4, advance=2)
    assert night.finish() == [1, 2, 3, 4] + [5] * 4 + [9] * 8
    first, second, final = (each.tables for each in night.stage.rounds)
    assert [len(first), len(second), len(final)] == [4, 2, 1]
    assert all(len({*a.entries} & {*b.entries}) == 1 for a in first for b in second)


def test_a_tie_across_the_cut_goes_to_the_higher_seed_and_is_said():
    night = Night(SINGLE, 8, table_size=4, advance=2)
    night.draw()
    night.play(lambda entry: {4: -5}.get(entry, -entry))
    draw = night.draw()
    assert sorted(draw.tables[0].entries) == [1, 2, 3, 4]
    assert list(map(str, draw.warnings)) == [
        "entry 4, entry 5 finished level. The higher seed goes on: entry 4."
    ]


def test_qualifiers_changing_places_undermine_nothing():
    night = Night(SINGLE, 16, table_size=4)
    night.finish()
    assert not SINGLE.undermined(night.stage, 1, Outcome((2, 1, 3, 4)))
    assert len(SINGLE.undermined(night.stage, 1, Outcome((1, 3, 2, 4)))) == 2


def test_the_next_best_fills_a_table_that_a_withdrawal_left_unplayable():
    night = Night(SINGLE, 8, "snapszer")
    night.draw()
    night.play()
    night.withdraw(2)
    assert sorted(night.draw().tables[0].entries) == [1, 3, 4, 5]
    assert night.finish() == [1, 5, 2, 3, 4, 6, 6, 6]


@pytest.mark.parametrize(
    ("options", "field"),
    [({"advance": 2}, "advance"), ({"table_size": 4, "max_entries": 2}, "max_entries")],
)
def test_options_that_contradict_each_other_are_refused(options, field):
    with pytest.raises(Refusal) as refused:
        Night(SINGLE, 8, **options)
    assert refused.value.field == field


def test_the_set_up_page_is_told_what_will_happen():
    stage = Night(SINGLE, 14, "snapszer").stage
    assert list(map(str, SINGLE.describe(stage.rules, stage.options, 14))) == [
        "Round 1: 3 tables of 4, with 2 going on from each.",
        "Round 1 has 2 byes.",
        "Round 2: 2 tables of 4, with 2 going on from each.",
        "The final is one table of 4.",
    ]


def test_a_double_knockout_ends_with_one_final_if_the_unbeaten_side_wins():
    night = Night(DOUBLE, 8)
    assert night.finish() == [1, 2, 3, 4, 5, 5, 7, 7]
    assert (len(night.tables), len(night.stage.rounds)) == (14, 6)


def test_a_first_loss_in_the_final_brings_a_second_final():
    night = Night(DOUBLE, 4)
    night.finish()
    final = night.tables[-1]
    night.record({final.id: won_by(final, 2)})
    assert night.ranks == [1, 1, 3, 4]
    assert night.draw().tables == (Pairing((2, 1), "replay"),)
    night.win(2)
    assert night.ranks == [2, 1, 3, 4]
    assert DOUBLE.undermined(night.stage, final.id, won_by(final, 1)) == [night.tables[-1].id]


def test_when_tickets_must_meet_one_goes_on_unplayed_and_both_win_prizes():
    night = Night(SINGLE, people=[7, 7, 8, 9], max_entries=2)
    assert night.finish() == [1, 2, 3, 3]
    assert night.tables[-1].outcome.is_walkover


def test_a_late_ticket_fills_a_bye_far_from_its_holder_until_none_is_left():
    night = Night(SINGLE, 6, max_entries=2)
    night.draw()
    assert night.table_of(night.admit(person=2)).entries == (1, 7)
    assert night.table_of(night.admit(person=9)).entries == (2, 8)
    with pytest.raises(Conflict, match="no bye left"):
        night.admit(person=10)
    assert night.finish() == [1, 2, 3, 3, 5, 5, 5, 5]


def test_a_bye_cannot_be_filled_once_its_holder_has_sat_down_again():
    night = Night(SINGLE, 3)
    night.draw()
    night.play()
    night.draw()
    with pytest.raises(Conflict, match="no bye left"):
        night.admit(person=9)


@pytest.mark.parametrize("holders", [*range(2, 60), 200, 400])
def test_tickets_are_kept_apart_and_byes_spread(holders):
    random = Random(holders)
    people = [person for person in range(holders) for _ in range(random.randint(1, 4))]
    random.shuffle(people)
    draw = Night(SINGLE, people=people, max_entries=4).draw()
    lines, seeds, held = draw.plan["lines"], draw.plan["entries"], Counter(people)
    parts = 1
    while parts <= len(lines):
        size = len(lines) // parts
        for start in range(0, len(lines), size):
            here = Counter(
                people[seeds[n] - 1] for line in lines[start : start + size] for n in line
            )
            assert all(tickets <= -(-held[person] // parts) for person, tickets in here.items())
        parts *= 2
    byes = Counter(people[entry - 1] for entry in draw.byes)
    could_have_more = [byes[person] for person in held if byes[person] < held[person]]
    # Among very few people, keeping tickets apart can cost someone a bye.
    assert max(byes.values(), default=0) <= min(could_have_more) + (1 if holders > 10 else 2)


SHAPES = [
    (SINGLE, "points", {"third_place": True}),
    (DOUBLE, "points", {}),
    (SINGLE, "points", {"table_size": 3}),
    (SINGLE, "points", {"table_size": 6, "advance": 4}),
    (SINGLE, "snapszer", {}),
    (SINGLE, "snapszer", {"advance": 1}),
    (SINGLE, "briscola_chiamata", {}),
]


@pytest.mark.parametrize(("format", "game", "options"), SHAPES)
def test_any_field_ends_with_one_winner_and_places_everyone_once_a_round(format, game, options):
    for size in [*range(5, 22), 90, 1000]:
        random = Random(size)
        night = Night(format, size, game, **options)
        still_in = set(range(1, size + 1))
        while not format.is_over(night.stage):
            draw = night.draw()
            tables = [table for table in draw.tables if table.slot != "third"]
            placed = [entry for table in tables for entry in table.entries] + list(draw.byes)
            assert sorted(placed) == sorted(still_in)
            assert all(len(table.entries) in night.stage.rules.game.table_sizes for table in tables)
            night.play(lambda entry, random=random: random.random())
            still_in = {entry for entry, rank in enumerate(night.ranks, 1) if rank == 1}
        assert len(still_in) == 1
        if format is DOUBLE:
            losses = Counter(t.entries[t.outcome.places.index(2)] for t in night.tables)
            assert losses.pop(still_in.pop(), 0) <= 1
            assert list(losses.values()) == [2] * (size - 1)


@pytest.mark.parametrize(("format", "game", "options"), SHAPES)
def test_withdrawals_absences_and_corrections_never_stall_a_bracket(format, game, options):
    for size in [*range(5, 22), 100, 300]:
        random = Random(size)
        night = Night(format, size, game, **options)
        for _ in range(200):
            draw = night.draw()
            active = {entrant.id for entrant in night.stage.active}
            playing = [e for table in draw.tables for e in table.entries if e not in table.absent]
            assert active.issuperset([*playing, *draw.byes])
            for each in night.stage.rounds:
                seated = [entry for table in each.tables for entry in table.entries]
                assert len(seated) == len(set(seated))
            night.record({t.id: any_outcome(t, random) for t in night.open_tables})
            for entry in random.sample(sorted(active), min(len(active), size // 12 + size % 2)):
                night.withdraw(entry)
            if random.random() < 0.2:
                table = random.choice(night.tables)
                outcome = any_outcome(table, random)
                night.void(*format.undermined(night.stage, table.id, outcome))
                night.record({table.id: outcome})
            if format.is_over(night.stage):
                break
        assert format.is_over(night.stage)
        assert len(night.ranks) == size
        assert {box.table for box in format.picture(night.stage)} >= {t.id for t in night.tables}


def any_outcome(table, random):
    sides = len(table.entries)
    if random.random() < 0.15:
        return walkover(sides, frozenset(random.sample(range(sides), random.randint(1, sides))))
    return Outcome(tuple(random.sample(range(1, sides + 1), sides)))
