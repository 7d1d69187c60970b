from datetime import UTC, datetime

import pytest

from games.errors import Conflict, Refusal
from leagues.core.actors import COMMAND, TABLE_LINK
from leagues.core.confirming import NeedsConfirmation
from leagues.models import LogEntry, Scorecard, Substitute
from leagues.players.services import players
from leagues.rounds.services import rounds
from leagues.scorecards.services import scorekeeping, seats
from leagues.scorecards.services.editing import Change, StaleVersion
from leagues.scorecards.services.opening import open_scorecard
from tests.factories import (
    add_deal,
    change,
    draw,
    entry_ids,
    hand_in,
    make_event,
    make_table,
    standings_rows,
)
from tests.leagues.scorecards.helpers import NAMES, claim, deals_of, sheet_of, table_of


def actions(card):
    log = LogEntry.objects.filter(scorecard=card).order_by("id")
    return list(log.values_list("action", flat=True))


def state_of(card):
    return Scorecard.objects.get(pk=card.pk).state


def hand(*played):
    return {"played": list(played), "left": [None if n is None else 0 for n in played]}


def test_a_retry_counts_once_but_an_equal_deal_with_a_new_key_counts_again(club):
    card = table_of(club, "schnapsen")
    for _ in range(2):
        scorekeeping.save_deal(card, 1, claim(0), Change(COMMAND, 1, "first"))
    scorekeeping.save_deal(card, 2, claim(0), Change(COMMAND, 2, "second"))
    assert sheet_of(card).match.totals == (6, 0)
    with pytest.raises(Conflict, match="different change"):
        scorekeeping.save_deal(card, 1, claim(1), Change(COMMAND, 1, "first"))


def test_the_second_scorer_on_an_older_page_overwrites_nothing(club):
    card = table_of(club, "schnapsen")
    older = change(card)
    hand_in(card, totals=[7, 3])
    with pytest.raises(StaleVersion):
        scorekeeping.save_result(card, {"totals": [3, 7]}, older)
    assert sheet_of(card).winners == (0,)


@pytest.mark.parametrize("number", [0, 3, 10**30])
def test_a_deal_number_must_exist_or_be_the_next(club, number):
    card = table_of(club, "schnapsen")
    add_deal(card, claim(0))
    with pytest.raises(Refusal, match="next deal is number 2"):
        scorekeeping.save_deal(card, number, claim(0), change(card))


def test_an_impossible_correction_changes_nothing(club):
    card = table_of(club, "schnapsen")
    add_deal(card, claim(0))
    with pytest.raises(Refusal):
        scorekeeping.save_deal(card, 1, claim(True), change(card))
    assert deals_of(card) == [claim(0)]
    assert change(card).version == 2


def test_a_correction_that_ends_the_match_early_asks_before_voiding_later_deals(club):
    card = table_of(club, "schnapsen")
    for _ in range(6):
        add_deal(card, claim(0, "33_up"))
    with pytest.raises(NeedsConfirmation) as warning:
        scorekeeping.save_deal(card, 3, claim(0), change(card))
    assert [(each.kind, each.key) for each in warning.value.voided] == [("deal", 6)]
    assert len(deals_of(card)) == 6

    scorekeeping.save_deal(card, 3, claim(0), change(card, confirm=True))
    assert (len(deals_of(card)), state_of(card)) == (5, "finished")
    assert card.log.get(action="deal_voided").before == {"facts": claim(0, "33_up")}


def test_removing_a_deal_moves_later_ones_up_and_reopens_the_match(club):
    card = table_of(club, "schnapsen")
    for facts in (claim(0), claim(1), claim(0), claim(0, "33_up")):
        add_deal(card, facts)
    with pytest.raises(Refusal, match="match was over"):
        add_deal(card, claim(1))
    scorekeeping.remove_deal(card, 1, change(card))
    assert deals_of(card) == [claim(1), claim(0), claim(0, "33_up")]
    assert state_of(card) == "playing"
    assert [row["played"] for row in standings_rows(card.event)] == [0, 0]


def test_a_result_replaces_deals_only_when_confirmed_and_can_be_taken_back(club):
    card = table_of(club, "schnapsen")
    add_deal(card, claim(0))
    with pytest.raises(NeedsConfirmation):
        hand_in(card, totals=[3, 7])
    hand_in(card, confirm=True, totals=[3, 7], unknown="ignored")
    assert (deals_of(card), open_scorecard(card.pk).scorecard.result) == ([], {"totals": [3, 7]})
    scorekeeping.reopen_match(card, change(card))
    assert state_of(card) == "playing"
    with pytest.raises(Conflict):
        scorekeeping.reopen_match(card, change(card))


def test_a_walkover_names_entries_of_this_table(club):
    event = make_event(club, "schnapsen", names=3)
    card, (_, second, third) = make_table(event, [0, 1]), entry_ids(event)
    with pytest.raises(Refusal, match="not at this table"):
        hand_in(card, absent=[third])
    assert hand_in(card, absent=[second]).sheet.winners == (0,)


def test_time_called_needs_a_deal_and_in_a_knock_out_a_leader(club):
    (card,) = draw(make_event(club, "schnapsen", "knockout", names=2))
    with pytest.raises(Refusal, match="Nothing has been scored"):
        scorekeeping.close_match(card, change(card))
    add_deal(card, claim(0))
    add_deal(card, claim(1))
    with pytest.raises(Refusal, match="one winner"):
        scorekeeping.close_match(card, change(card))
    add_deal(card, claim(1, "33_up"))
    assert scorekeeping.close_match(card, change(card)).sheet.winners == (1,)


def test_a_voided_match_replayed_and_submitted_twice_counts_once(club):
    (card,) = draw(make_event(club, "schnapsen", "round_robin", names=2))
    hand_in(card, totals=[7, 3])
    voiding = change(card, key="void")
    for _ in range(2):
        scorekeeping.void_match(card, voiding, reason="wrong deck")
    replay = card.event.scorecards.exclude(pk=card.pk).get()
    assert (replay.pk, replay.table) == (scorekeeping.rematch_of(card), card.table)
    for _ in range(2):
        scorekeeping.save_result(replay, {"totals": [2, 7]}, Change(COMMAND, 1, "slip"))

    rows = standings_rows(card.event)
    assert [(row["played"], row["metrics"]["score"]) for row in rows] == [(1, 7), (1, 2)]
    assert actions(card) == ["result_entered", "match_voided"]
    assert actions(replay) == ["replay_opened", "result_entered"]
    with pytest.raises(Conflict, match="void"):
        hand_in(card, totals=[7, 0])


def test_voiding_a_semi_final_asks_before_voiding_the_final(club):
    event = make_event(club, "schnapsen", "knockout", names=4)
    first, second = draw(event)
    for card in (first, second):
        hand_in(card, totals=[7, 0])
    (final,) = draw(event)
    with pytest.raises(NeedsConfirmation) as warning:
        scorekeeping.void_match(first, change(first))
    assert [each.key for each in warning.value.voided] == [final.pk]
    assert event.scorecards.count() == 3

    scorekeeping.void_match(first, change(first, confirm=True))
    replay = hand_in(Scorecard.objects.get(pk=scorekeeping.rematch_of(first)), totals=[0, 7])
    (new_final,) = draw(event)
    assert state_of(final) == "void"
    assert replay.entries[1] in open_scorecard(new_final.pk).entries


def test_free_play_can_void_without_a_replay(club):
    card = table_of(club, "schnapsen")
    scorekeeping.void_match(card, change(card), replay=False)
    assert (card.event.scorecards.count(), scorekeeping.rematch_of(card)) == (1, None)


def test_a_result_from_the_table_counts_once_staff_confirm_it(club):
    card = table_of(club, "schnapsen", table_scoring="confirm")
    with pytest.raises(Conflict):
        scorekeeping.confirm_result(card, change(card))
    scorekeeping.save_result(card, {"totals": [7, 1]}, change(card, TABLE_LINK))
    assert [row["played"] for row in standings_rows(card.event)] == [0, 0]
    scorekeeping.confirm_result(card, change(card))
    assert [row["played"] for row in standings_rows(card.event)] == [1, 1]
    with pytest.raises(Conflict, match="final"):
        scorekeeping.reopen_match(card, change(card, TABLE_LINK))


def test_a_changed_time_of_play_is_logged(club):
    card, moment = table_of(club, "schnapsen"), datetime(2020, 5, 1, 18, tzinfo=UTC)
    scorekeeping.set_time_of_play(card, moment, COMMAND)
    assert open_scorecard(card.pk).scorecard.played_at == moment
    assert card.log.first().after == {"played_at": moment.isoformat()}


def test_a_leaver_and_a_joiner_both_keep_the_hands_they_played(club):
    event = make_event(club, "snerts", names=NAMES[:4])
    card, ids = make_table(event, [0, 1, 2]), entry_ids(event)
    for _ in range(2):
        add_deal(card, hand(1, 2, 3))
    seats.leave_table(card, ids[2], change(card))
    with pytest.raises(Refusal, match="has left"):
        add_deal(card, hand(1, 2, 3))
    add_deal(card, hand(1, 2, None))
    seats.join_table(card, ids[3], change(card))
    add_deal(card, hand(1, 2, None, 9))
    assert sheet_of(card).match.totals == (4, 8, 6, 9)

    seats.join_table(card, ids[2], change(card))
    assert add_deal(card, hand(1, 2, 3, 9)).sheet.match.totals == (5, 10, 9, 18)
    with pytest.raises(Conflict, match="already seated"):
        seats.join_table(card, ids[2], change(card))


def test_nobody_joins_a_game_with_fixed_seats_or_from_another_table_of_the_draw(club):
    fixed = table_of(club, "schnapsen")
    with pytest.raises(Conflict, match="seats are kept"):
        seats.leave_table(fixed, entry_ids(fixed.event)[0], change(fixed))
    event = make_event(club, "snerts", "rotation", names=8, slug="drawn")
    first, second = rounds.draw_round(event, 1, COMMAND).scorecards.all()
    with pytest.raises(Conflict, match="does not let"):
        seats.join_table(first, open_scorecard(second.pk).entries[0], change(first))


def test_a_substitute_is_a_club_member_who_is_not_at_the_table(club):
    card = table_of(club, "schnapsen")
    anna, bea = (player.pk for player in club.players.all())
    reserve = players.add_player(club, "Reserve", COMMAND).pk
    for replaces, player in ((anna, bea), (reserve, anna), (anna, reserve + 1)):
        with pytest.raises(Refusal):
            seats.set_substitute(card, replaces, player, COMMAND)
    seats.set_substitute(card, anna, reserve, COMMAND)
    assert list(Substitute.objects.values_list("seat__side", "player")) == [(0, reserve)]
    seats.set_substitute(card, anna, None, COMMAND)
    assert not Substitute.objects.exists()
