"""Challenges: opening them, their order of play, and settling overdue ones."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.errors import Conflict
from leagues.core.actors import COMMAND
from leagues.events.services.set_up import enter_players
from leagues.events.services.stages import update_stage
from leagues.models import Player
from leagues.rounds.services import challenges
from leagues.rounds.services.rounds import add_table
from leagues.scorecards.services.scorekeeping import reopen_match, set_time_of_play, void_match
from tests.factories import change, entry_ids, hand_in, make_event, make_table, standings_rows
from tests.leagues.pages import OpenPage


def order(event):
    return "".join(row["name"][1] for row in standings_rows(event))


def test_a_challenge_needs_reach_and_two_free_entries(api):
    event, ids = api.new_event(6, format="ladder")

    def challenge(*places, status):
        return api.post(event + "scorecards/", {"entries": [ids[p] for p in places]}, status=status)

    assert challenge(4, 0, status=409)["code"] == "out_of_reach"
    assert challenge(0, 1, status=409)["code"] == "defender_below"
    assert challenge(2, 1, 0, status=400)["code"] == "challenge_of_two"
    opened = challenge(4, 1, status=201)
    assert challenge(2, 1, status=409)["code"] == "challenge_open"
    assert api.post(event + "rounds/", {"number": 2}, status=409)["code"] == "ladder_has_no_rounds"
    api.win(opened)
    rows = api.get(event + "standings/")["rows"]
    assert [(row["rank"], row["name"]) for row in rows[:3]] == [(1, "P1"), (2, "P5"), (3, "P2")]


def test_a_new_time_of_play_replays_the_ladder(club):
    event = make_event(club, format="ladder", names=3)
    hand_in(make_table(event, [2, 0]), winners=[0])
    hand_in(second := make_table(event, [1, 0]), winners=[0])
    assert order(event) == "321"
    set_time_of_play(second, timezone.now() - timedelta(1), COMMAND)
    assert order(event) == "231"


def test_results_apply_as_they_were_played_whatever_is_corrected_later(club):
    event = make_event(club, format="ladder", names=4, date=timezone.localdate() - timedelta(90))
    opened_first, played_first = make_table(event, [2, 1]), make_table(event, [3, 0])
    assert not challenges.deadline(opened_first).is_overdue
    hand_in(played_first, winners=[1])
    hand_in(opened_first, winners=[0])
    times = list(event.scorecards.values_list("played_at", flat=True))
    assert times[0] > times[1]
    reopen_match(played_first, change(played_first))
    hand_in(played_first, winners=[0])
    hand_in(opened_first, totals=[5, 0])
    assert list(event.scorecards.values_list("played_at", flat=True)) == times
    assert order(event) == "4132"


def test_a_result_that_came_in_a_club_file_keeps_its_time_when_it_is_entered_again(club):
    scorecard = make_table(make_event(club, format="ladder", names=2), [1, 0])
    played_at = hand_in(scorecard, winners=[0]).scorecard.played_at
    club.log.all().delete()
    reopen_match(scorecard, change(scorecard))
    assert hand_in(scorecard, winners=[1]).scorecard.played_at == played_at


def test_a_time_of_play_that_staff_have_set_outlives_the_result(club):
    scorecard = make_table(make_event(club, format="ladder", names=2), [1, 0])
    set_time_of_play(scorecard, yesterday := timezone.now() - timedelta(1), COMMAND)
    assert hand_in(scorecard, winners=[0]).scorecard.played_at == yesterday


def test_the_order_by_lot_shows_before_the_first_challenge_and_is_then_fixed(club):
    event = make_event(club, format="ladder", names=8, format_options={"seeding": "lot"})
    by_lot = list(event.entries.order_by("lot").values_list("pk", flat=True))
    assert [row["entry"] for row in standings_rows(event)] == by_lot != entry_ids(event)
    add_table(event, by_lot[1::-1], Player.objects.get(entries=by_lot[1]))
    late = [entry.pk for entry in enter_players(event, COMMAND, pasted="Late\nLater")]
    assert [row["entry"] for row in standings_rows(event)] == by_lot + late


def test_a_new_seeding_reorders_a_ladder_that_has_not_begun(club):
    event = make_event(club, format="ladder", names=8)
    update_stage(event.stages.get(), COMMAND, format_options={"seeding": "lot"})
    by_lot = list(event.entries.order_by("lot").values_list("pk", flat=True))
    assert [row["entry"] for row in standings_rows(event)] == by_lot


def test_staff_see_overdue_challenges_and_award_or_cancel_them(client, club, scorer):
    event = make_event(club, format="ladder", names=4, public=False)
    ids = entry_ids(event)
    for days, seats in ((20, [1, 0]), (14, [3, 2])):
        set_time_of_play(make_table(event, seats), timezone.now() - timedelta(days), COMMAND)
    client.force_login(scorer)
    assert "1 challenge is overdue" in client.get(reverse("desk:event", args=[event.pk])).text
    address = reverse("director:ladder", args=[event.pk])
    page = client.get(address)
    page = OpenPage(page, "cancel").save(absent=ids[0])
    assert "P2 challenged P1 and won by walkover." in page.text and "P1</a> 1 → 2" in page.text
    assert "No challenge is open" in OpenPage(page, "cancel").save(cancel="").text
    assert order(event) == "2134"
    page = OpenPage(client.get(address, {"challenger": ids[3]}), "defender").save(defender=ids[1])
    assert "The challenge is open." in page.text
    assert event.scorecards.get(state="playing").sides == [[ids[3]], [ids[1]]]


def test_more_days_for_a_challenge_do_not_put_its_result_after_later_ones(club):
    event = make_event(club, format="ladder", names=4)
    extended = make_table(event, [2, 0])
    set_time_of_play(extended, timezone.now() + timedelta(7), COMMAND)
    hand_in(extended, winners=[0])
    hand_in(make_table(event, [3, 2]), winners=[0])
    assert order(event) == "4312"


def test_a_voided_challenge_is_not_replayed_beside_an_open_one(club):
    event = make_event(club, format="ladder", names=3)
    old = hand_in(make_table(event, [1, 0]), winners=[1]).scorecard
    make_table(event, [2, 0])
    with pytest.raises(Conflict, match="open challenge"):
        void_match(old, change(old))
    assert void_match(old, change(old), replay=False).scorecard.state == "void"
