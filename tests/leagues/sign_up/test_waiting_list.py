from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from games.errors import Conflict, Refusal
from leagues.core.actors import COMMAND, VISITOR
from leagues.core.confirming import NeedsConfirmation
from leagues.events.services import entries, events
from leagues.models import Event
from leagues.players.services.players import add_player
from leagues.sign_up.services import reviewing, sign_ups
from leagues.sign_up.services.waiting_list import position
from tests.factories import draw
from tests.leagues.sign_up.helpers import open_event, playing, sign_up, states


def test_the_list_moves_up_in_order_however_a_place_comes_free(club):
    event = open_event(club, capacity=3)
    a, b, c, *waiting = (sign_up(event, name) for name in "ABCDEFGH")
    assert [position(each) for each in (c, *waiting)] == [None, 1, 2, 3, 4, 5]
    assert sign_ups.places_left(event) == 0
    sign_ups.cancel(a, VISITOR)
    entries.withdraw(b.entry, COMMAND)
    entries.remove_entry(c.entry, COMMAND)
    assert playing(event) == ["D", "E", "F"]
    events.update_event(event, COMMAND, capacity=4)
    assert playing(event) == ["D", "E", "F", "G"]
    assert position(waiting[-1]) == 1
    assert [player.name for player in club.players.all()] == list("BDEFG")


def test_a_pending_sign_up_holds_its_place_and_staff_can_overfill(club):
    event = open_event(club, sign_up="approve", capacity=1)
    a, b, c = (sign_up(event, name) for name in "ABC")
    assert states(event) == [("A", "pending"), ("B", "waiting"), ("C", "waiting")]
    assert not club.players.exists()
    sign_ups.cancel(a, COMMAND)
    with pytest.raises(NeedsConfirmation):
        reviewing.approve(c, COMMAND)
    reviewing.approve(c, COMMAND, confirm=True)
    with pytest.raises(Conflict, match="Not all of them fit"):
        reviewing.approve_all(event, COMMAND)
    assert states(event) == [("B", "pending"), ("C", "entered")]
    reviewing.approve(b, COMMAND, confirm=True)
    assert playing(event) == ["C", "B"]


def test_closing_the_check_in_enters_nobody_who_may_be_at_home(club):
    event = open_event(club, capacity=1)
    sign_up(event, "A"), sign_up(event, "B")
    entries.withdraw_missing(event, COMMAND)
    assert (playing(event), states(event)[1]) == ([], ("B", "pending"))


def test_after_the_deadline_the_list_still_moves_but_not_after_the_draw(club):
    event = open_event(club, capacity=2)
    a, b, *_ = (sign_up(event, name) for name in "ABCD")
    events.update_event(event, COMMAND, sign_up_closes=timezone.now())
    with pytest.raises(Conflict, match="closed"):
        sign_up(event, "E")
    sign_ups.cancel(a, VISITOR)
    draw(event)
    with pytest.raises(Conflict, match="Play has begun"):
        sign_ups.cancel(b, VISITOR)
    entries.withdraw(b.entry, COMMAND)
    assert states(event)[1:] == [("C", "entered"), ("D", "waiting")]


def test_a_closing_time_keeps_a_swiss_open_after_the_draw_until_it_is_over(club):
    event = open_event(club, format="swiss", names=4, format_options={"rounds": 3})
    draw(event)
    assert not sign_ups.is_open(event)
    events.update_event(event, COMMAND, sign_up_closes=timezone.now() + timedelta(days=1))
    assert sign_up(event, "Late").state == "entered"
    events.finish_event(event, COMMAND)
    assert not sign_ups.is_open(event)


def test_a_paid_entry_that_cancels_stays_on_the_books(club):
    event = open_event(club, capacity=1)
    a, _ = sign_up(event, "A"), sign_up(event, "B")
    entries.update_entry(a.entry, COMMAND, paid=True)
    sign_ups.cancel(a, VISITOR)
    assert playing(event) == ["B"]
    assert event.entries.get(paid=True).withdrawn


def test_each_ticket_takes_a_place_for_one_player(club):
    event = open_event(club, format="knockout", capacity=2, format_options={"max_entries": 3})
    first = sign_up(event, "A")
    with pytest.raises(Refusal, match="at most 3"):
        sign_up(event, "B", tickets=4)
    sign_up(event, "B", tickets=2)
    sign_ups.cancel(first, VISITOR)
    assert playing(event) == ["B", "B #2"]
    assert club.players.count() == 1


def test_partners_sign_up_together_and_only_in_a_game_for_pairs(club):
    pairs = open_event(club, "bauernschnapsen", "knockout")
    member = add_player(club, "Cy", COMMAND)
    for attempt in (
        lambda: sign_up(pairs, "Al"),
        lambda: sign_ups.sign_up_member(pairs, member, member),
    ):
        with pytest.raises(Refusal, match="Partners sign up together"):
            attempt()
    assert sign_up(pairs, "Al+Bo").entry.players.count() == 2
    with pytest.raises(Refusal) as refused:
        sign_up(open_event(club, slug="singles"), "Al & Bo")
    assert refused.value.field == "name"


def test_a_team_event_has_no_sign_up(club):
    with pytest.raises(Refusal, match="team event"):
        open_event(club, "points", "round_robin", fixture={"boards": [1]})


def test_a_member_signs_up_once_and_only_for_themselves(club):
    event = open_event(club, capacity=1)
    ann, bob = (add_player(club, name, COMMAND) for name in ("Ann", "Bob"))
    own = sign_ups.sign_up_member(event, ann, ann)
    assert sign_ups.sign_up_member(event, ann, ann) == own
    for attempt in (
        lambda: sign_ups.sign_up_member(event, bob, ann),
        lambda: sign_ups.cancel(own, bob),
    ):
        with pytest.raises(Conflict, match="yourself"):
            attempt()
    assert sign_ups.sign_up_member(event, bob, bob).state == "waiting"
    entry = entries.add_entry(event, [bob.pk], COMMAND)
    assert (entry.sign_up.player, entry.sign_up.state) == (bob, "entered")
    sign_ups.cancel(own, ann)
    assert (playing(event), club.players.count()) == (["Bob"], 2)


@pytest.mark.slow
def test_the_cap_holds_under_simultaneous_sign_ups_and_cancellations(club):
    event = open_event(club, capacity=5)
    leaving = [sign_up(event, name) for name in ("Gone 1", "Gone 2")]
    tasks = [
        lambda own, each=each: sign_ups.cancel(own.sign_ups.get(pk=each.pk), VISITOR)
        for each in leaving
    ]
    # Every request is sent twice.
    tasks += [lambda own, n=n: sign_up(own, f"N{n}", key="tap") for n in range(9)] * 2
    start = Barrier(len(tasks))

    def run(task):
        try:
            own = Event.objects.get(pk=event.pk)
            start.wait(30)
            task(own)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tasks)) as pool:
        list(pool.map(run, tasks))
    assert [state for _, state in states(event)] == ["entered"] * 5 + ["waiting"] * 4
    assert event.entries.count() == club.players.count() == 5


def test_a_keizer_year_stays_open_after_its_first_draw(club):
    event = open_event(club, format="keizer", names=2)
    draw(event)
    assert sign_up(event, "Newcomer").state == "entered"
