"""Changes to a round that is drawn: another table, a replacement, a swap."""

import pytest

from games.errors import Conflict, Refusal
from leagues.core.actors import COMMAND
from leagues.core.confirming import NeedsConfirmation
from leagues.core.naming import event_wording
from leagues.core.records import load_event
from leagues.events.services import entries, set_up, stages
from leagues.rounds.services import round_changes, rounds
from tests.factories import draw, make_event, standings_rows
from tests.leagues.rounds.night import (
    alphabet_wins,
    by_hand,
    entry,
    ids,
    pairs,
    play_rounds,
    points,
    ranking,
    win,
)

SEEDED = {"seeding": "entry_order"}


def add_table(event, names, **more):
    return rounds.add_table(event, ids(event, names), COMMAND, **more)


def swap(event, number, names):
    round_changes.swap_seats(event, number, *ids(event, names), COMMAND)


def withdraw(event, name):
    entries.withdraw(entry(event, name), COMMAND)


SLOWLY = [pytest.param(key, marks=pytest.mark.slow) for key in ("swiss", "lives", "rotation")]


@pytest.mark.parametrize("format", ["round_robin", *SLOWLY])
def test_someone_who_returns_meets_the_bye_and_latecomers_get_a_table(club, format):
    options = {"table_size": 2} if format == "rotation" else {}
    event = make_event(club, format=format, names=list("ABCD"), format_options=options)
    withdraw(event, "D")
    by_hand(event, "AB", byes="C")
    entries.reinstate(entry(event, "D"), COMMAND)
    set_up.enter_players(event, COMMAND, pasted="E\nF")
    assert [add_table(event, names).table for names in ("DC", "EF")] == [2, 3]
    with pytest.raises(Conflict, match="Already at a table"):
        add_table(event, "AC")
    alphabet_wins(event)
    assert points(event) == {"A": 1, "B": 0, "C": 1, "D": 0, "E": 1, "F": 0}
    assert pairs(draw(event)).isdisjoint({"AB", "CD", "EF"})


def test_another_table_seats_nobody_who_is_out(club):
    event = make_event(club, format="lives", names=list("ABCD"), format_options={"lives": 1})
    by_hand(event, "AB", "CD")
    alphabet_wins(event)
    draw(event)
    with pytest.raises(Refusal, match="no lives"):
        add_table(event, "BD")


def test_a_bracket_takes_no_other_table(club):
    event = make_event(club, format="knockout", names=list("ABCDE"), format_options=SEEDED)
    draw(event)
    with pytest.raises(Conflict, match="no extra table"):
        add_table(event, "AB")


@pytest.mark.slow
def test_a_swap_after_a_withdrawal_keeps_a_round_robins_groups(club):
    event = make_event(club, format="round_robin", names=8, format_options={"groups": 2})
    first, second = (card.seats.first().entry_id for card in draw(event)[:2])
    groups = {row["entry"]: row["group"] for row in standings_rows(event)}
    entries.withdraw(event.entries.get(pk=load_event(event).current.row.lineup[0]), COMMAND)
    round_changes.swap_seats(event, 1, first, second, COMMAND)
    assert {row["entry"]: row["group"] for row in standings_rows(event)} == groups


def test_a_swap_in_a_round_robin_makes_no_rematch(club):
    event = make_event(club, format="round_robin", names=list("ABCD"))
    by_hand(event, "AB", "CD")
    cards = by_hand(event, "AC", "BD")
    with pytest.raises(Refusal, match="no match left"):
        swap(event, 2, "BC")
    swap(event, 2, "CD")
    assert pairs(cards) == {"AD", "BC"}


def test_a_swap_mends_a_rematch_that_was_typed_in(club):
    event = make_event(club, format="round_robin", names=list("ABCDEF"))
    by_hand(event, "AB", "CD", "EF")
    cards = by_hand(event, "AB", "CD", "EF")
    swap(event, 2, "BC")
    stage = load_event(event).current
    assert stage.format.friendlies(stage.plain) == [cards[2].pk]
    assert [each["code"] for each in stage.rounds[-1].warnings] == ["friendly"]


def test_a_late_entry_takes_a_leavers_seat_and_the_bracket_follows(club):
    event = make_event(club, format="knockout", names=list("ABC"), format_options=SEEDED)
    cards = draw(event)
    withdraw(event, "C")
    set_up.enter_players(event, COMMAND, pasted="D")
    assert pairs(cards) == {"BD"}
    swap(event, 1, "AD")
    alphabet_wins(event)
    assert pairs(draw(event)) == {"AD"}


@pytest.mark.slow
def test_whoever_missed_the_knock_out_can_replace_a_qualifier(club):
    event = make_event(club, format="round_robin", names=list("ABCD"))
    stages.add_stage(event, COMMAND, format="knockout", qualifiers=2)
    play_rounds(event, 3)
    (final,) = draw(event)
    with pytest.raises(Refusal):
        swap(event, 4, "BC")
    withdraw(event, "B")
    swap(event, 4, "BC")
    win(final, "C")
    assert ranking(event) == [("C", 1), ("A", 2), ("B", 3), ("D", 4)]


@pytest.mark.slow
@pytest.mark.parametrize("format", ["knockout", "double_knockout"])
def test_a_beaten_entry_can_replace_a_finalist(club, format):
    event = make_event(club, format=format, names=list("ABCD"), format_options=SEEDED)
    play_rounds(event, 1 if format == "knockout" else 3)
    (final,) = draw(event)
    withdraw(event, "B")
    swap(event, final.round.number, "DB")
    win(final, "A")
    assert load_event(event).is_over
    assert ranking(event)[0] == ("A", 1)
    assert pairs([final]) == {"AD"}


def test_seating_someone_who_is_still_playing_is_asked_about(club):
    event = make_event(club, names=list("ABC"))
    first = add_table(event, "AB", confirm=False)
    with pytest.raises(NeedsConfirmation) as asked:
        add_table(event, "BC", confirm=False)
    assert event_wording(event)(asked.value.message) == "Still at another open table: B (table 1)."
    assert event.scorecards.count() == 1
    add_table(event, "BC", confirm=asked.value.fingerprint)
    win(first, "A")
    entries.add_entry(event, [club.players.create(name="D").pk], COMMAND)
    assert add_table(event, "AD", confirm=False).table == 3
