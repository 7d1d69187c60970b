from collections import Counter

import pytest
from django.db import OperationalError

from games.errors import Conflict, Refusal
from games.messages import from_json
from leagues.core.actors import COMMAND
from leagues.core.confirming import NeedsConfirmation
from leagues.core.naming import event_wording
from leagues.events.services import entries
from leagues.models import Scorecard, Seat, SitOut
from leagues.rounds.services import round_changes, rounds
from tests.factories import add_deal, draw, entry_ids, make_event, standings_rows
from tests.leagues.rounds.night import (
    alphabet_wins,
    by_hand,
    entry,
    ids,
    next_round,
    pairs,
    play_rounds,
    points,
    seated,
    win,
)


def swiss(club, names, rounds=4):
    return make_event(club, format="swiss", names=list(names), format_options={"rounds": rounds})


def warnings(round_):
    round_.refresh_from_db()
    return [event_wording(round_.event)(each) for each in from_json(round_.warnings)]


def swap(event, names):
    return round_changes.swap_seats(event, event.rounds.count(), *ids(event, names), None)


def test_four_different_entries_of_seven_get_the_bye(club):
    event = swiss(club, "ABCDEFG")
    play_rounds(event, 4)
    assert len(set(SitOut.objects.values_list("entry", flat=True))) == 4
    with pytest.raises(Conflict, match="over"):
        draw(event)


def test_the_third_round_of_four_is_the_only_one_left(club):
    event = swiss(club, "ABCD")
    for tables in (("AB", "CD"), ("AC", "BD")):
        by_hand(event, *tables)
        alphabet_wins(event)
    assert pairs(draw(event)) == {"AD", "BC"}


def test_an_unavoidable_rematch_is_the_only_one_and_a_warning_names_it(club):
    event = swiss(club, "ABCDEF")
    for tables in (("AD", "BE", "CF"), ("AE", "BF", "CD"), ("AF", "BD", "CE")):
        by_hand(event, *tables)
        alphabet_wins(event)
    round_ = next_round(event)
    ((one, other),) = [p for p in pairs(round_.scorecards.all()) if p[0] <= "C" < p[1]]
    assert warnings(round_) == [f"{one} and {other} have met before."]


def test_after_one_of_eight_withdraws_there_are_three_tables_and_a_bye(club):
    event = swiss(club, "ABCDEFGH")
    play_rounds(event, 1)
    entries.withdraw(entry(event, "A"), COMMAND)
    round_ = next_round(event)
    (bye,) = round_.sit_outs.all()
    placed = [*Seat.objects.filter(scorecard__round=round_), bye]
    assert sorted(each.entry_id for each in placed) == ids(event, "BCDEFGH")
    assert points(event)["A"] == 1


def test_a_draw_that_fails_half_way_saves_nothing_and_can_be_tried_again(club, monkeypatch):
    def fail(*args, **kwargs):
        raise OperationalError("disk full")

    event = swiss(club, "ABCDE")
    with monkeypatch.context() as patch:
        patch.setattr(SitOut.objects, "bulk_create", fail)
        with pytest.raises(Conflict, match="Nothing was saved"):
            draw(event)
    assert (event.rounds.count(), event.scorecards.count()) == (0, 0)
    assert len(draw(event)) == 2


def test_two_directors_drawing_on_two_machines_make_one_round(
    club, monkeypatch, settings, tmp_path
):
    event, changing = swiss(club, "ABCD"), rounds.changing

    def the_other_is_faster(locked):
        monkeypatch.undo()
        settings.KIBITZ_HOME = tmp_path
        rounds.draw_round(club.events.get(), 1, COMMAND)
        return changing(locked)

    monkeypatch.setattr(rounds, "changing", the_other_is_faster)
    with pytest.raises(Conflict, match="already been drawn"):
        rounds.draw_round(event, 1, COMMAND)
    assert (event.rounds.count(), event.scorecards.count()) == (1, 2)


@pytest.mark.parametrize(("sit_outs", "sizes"), [(False, [4, 5, 5]), (True, [4, 4, 4])])
def test_a_rotation_for_twelve_takes_fourteen_and_shares_the_burden(club, sit_outs, sizes):
    options = {"rounds": 4, "sit_outs": sit_outs}
    event = make_event(club, "snapszer", "rotation", 14, format_options=options)
    burden = Counter(dict.fromkeys(entry_ids(event), 0))
    for _ in range(4):
        round_ = next_round(event)
        tables = [[seat.entry_id for seat in card.seats.all()] for card in round_.scorecards.all()]
        assert sorted(map(len, tables)) == sizes
        burden.update(each for table in tables if len(table) == 5 for each in table)
        burden.update(each.entry_id for each in round_.sit_outs.all())
        alphabet_wins(event)
    assert max(burden.values()) - min(burden.values()) == 1


def test_undoing_round_one_puts_matches_points_and_byes_back_at_zero(club):
    event = swiss(club, "ABCDE")
    play_rounds(event, 1)
    with pytest.raises(NeedsConfirmation) as asked:
        round_changes.undo_round(event, 1, COMMAND)
    assert (len(asked.value.voided), sum(points(event).values())) == (2, 3)
    round_changes.undo_round(event, 1, COMMAND, confirm=True)
    assert {(row["played"], row["metrics"]["points"]) for row in standings_rows(event)} == {(0, 0)}
    assert not SitOut.objects.exists()
    assert [card.state for card in event.scorecards.all()] == [Scorecard.State.VOID] * 2


def test_an_untouched_draw_is_undone_without_trace_and_its_seed_repeats_it(club):
    event = swiss(club, "ABCDEFGHIJKL")
    entries.update_entry(entry(event, "C"), COMMAND, resting=True)
    first = next_round(event)
    drawn = pairs(first.scorecards.all())
    assert (points(event)["C"], entry(event, "C").resting) == (0.5, False)
    round_changes.undo_round(event, 1, COMMAND)
    assert not event.scorecards.exists()
    assert pairs(next_round(event, seed=first.seed).scorecards.all()) == drawn


def test_only_the_latest_round_can_be_undone(club):
    event = swiss(club, "ABCD")
    play_rounds(event, 2)
    with pytest.raises(Conflict, match="latest"):
        round_changes.undo_round(event, 1, COMMAND, confirm=True)


def test_a_draw_by_hand_names_an_entry_seated_twice_or_from_another_event(club):
    event = swiss(club, "ABCD")
    with pytest.raises(Refusal) as refused:
        by_hand(event, "AB", "CA")
    assert event_wording(event)(refused.value.message).startswith("A ")
    (stranger,) = entry_ids(make_event(club, names=1, slug="other"))
    with pytest.raises(Refusal, match=f"{stranger} is not in this event"):
        next_round(event, rounds.HandDraw([ids(event, "AB"), [*ids(event, "C"), stranger]]))
    assert not event.rounds.exists()


def test_a_fixed_table_is_kept_round_after_round(club):
    event = swiss(club, "ABCDEFGH")
    entries.update_entry(entry(event, "H"), COMMAND, fixed_table=2)
    play_rounds(event, 3)
    assert [card.table for card in event.scorecards.all() if "H" in seated(card)] == [2, 2, 2]


def test_a_swap_moves_seats_and_byes_and_warns_of_a_rematch(club):
    event = swiss(club, "ABCDE")
    by_hand(event, "AB", "CD", byes="E")
    alphabet_wins(event)
    cards = by_hand(event, "AC", "DE", byes="B")
    round_ = swap(event, "BC")
    assert pairs(cards) == {"AB", "DE"}
    assert [each.entry for each in round_.sit_outs.all()] == [entry(event, "C")]
    assert warnings(round_) == ["A and B have met before."]
    assert [card.version for card in round_.scorecards.all()] == [2, 1]


def test_a_latecomer_takes_the_seat_of_someone_who_left(club):
    event = swiss(club, "ABCD")
    cards = by_hand(event, "AB", "CD")
    entries.withdraw(entry(event, "D"), COMMAND)
    entries.add_entry(event, [club.players.create(name="E").pk], COMMAND)
    assert not swap(event, "DE").sit_outs.exists()
    assert pairs(cards) == {"AB", "CE"}


def test_a_table_that_has_begun_to_score_keeps_its_seats(club):
    event = make_event(club, format="swiss", names=list("ABCD"), options={"deals": 3})
    first, second = by_hand(event, "AB", "CD")
    add_deal(first, {"scores": [1, 0]})
    with pytest.raises(Conflict, match="Table 1 has begun"):
        swap(event, "AC")
    win(second, "C")
    with pytest.raises(Conflict, match="Table 2 has begun"):
        swap(event, "CD")


def test_a_draw_by_hand_may_list_someone_who_has_left_as_absent(club):
    event = swiss(club, "ABC")
    entries.withdraw(entry(event, "C"), COMMAND)
    assert pairs(by_hand(event, "AB", absent="C")) == {"AB"}
