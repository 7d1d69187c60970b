"""Challenges: opening them, their order of play, and settling overdue ones."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from leagues.core.actors import COMMAND
from leagues.events.services.set_up import enter_players
from leagues.models import Player
from leagues.rounds.services import challenges
from leagues.rounds.services.rounds import add_table
from leagues.scorecards.services.scorekeeping import set_time_of_play
from tests.factories import entry_ids, hand_in, make_event, make_table, standings_rows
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


def test_only_a_first_result_sets_the_time_of_play_and_only_if_staff_have_not(club):
    event = make_event(club, format="ladder", names=4, date=timezone.localdate() - timedelta(90))
    own, agreed = make_table(event, [1, 0]), make_table(event, [3, 2])
    assert not challenges.deadline(own).is_overdue
    opened, yesterday = own.played_at, timezone.now() - timedelta(1)
    set_time_of_play(agreed, yesterday, COMMAND)
    challenges.note_first_result(own)
    first = own.played_at
    for scorecard in (own, agreed):
        challenges.note_first_result(scorecard)
        scorecard.refresh_from_db()
    assert (own.played_at, agreed.played_at) == (first, yesterday)
    assert first > opened


def test_the_order_by_lot_shows_before_the_first_challenge_and_is_then_fixed(club):
    event = make_event(club, format="ladder", names=8, format_options={"seeding": "lot"})
    by_lot = list(event.entries.order_by("lot").values_list("pk", flat=True))
    assert [row["entry"] for row in standings_rows(event)] == by_lot != entry_ids(event)
    add_table(event, by_lot[1::-1], Player.objects.get(entries=by_lot[1]))
    late = [entry.pk for entry in enter_players(event, COMMAND, pasted="Late\nLater")]
    assert [row["entry"] for row in standings_rows(event)] == by_lot + late


def test_staff_see_overdue_challenges_and_award_or_cancel_them(client, club, scorer):
    event = make_event(club, format="ladder", names=4, public=False)
    ids = entry_ids(event)
    for days, seats in ((20, [1, 0]), (14, [3, 2])):
        set_time_of_play(make_table(event, seats), timezone.now() - timedelta(days), COMMAND)
    client.force_login(scorer)
    assert "1 challenge is overdue" in client.get(reverse("desk:event", args=[event.pk])).text
    page = client.get(reverse("director:ladder", args=[event.pk]))
    page = OpenPage(page, "cancel").save(absent=ids[0])
    assert "P2 challenged P1 and won by walkover." in page.text and "P1 1 → 2" in page.text
    assert "No challenge is open" in OpenPage(page, "cancel").save(cancel="").text
    assert order(event) == "2134"
