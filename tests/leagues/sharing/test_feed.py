from datetime import datetime

import feedparser
import pytest
from django.utils import timezone

from leagues.core.actors import COMMAND
from leagues.events.services import entries, events
from leagues.models import Event, LogEntry, Player
from leagues.players.services.players import save_player
from leagues.takings.services.prizes import add_prize
from tests import factories, teams

FEED = "/c/club/~results.atom"


def read(client):
    response = client.get(FEED)
    assert response["Content-Type"] == "application/atom+xml; charset=utf-8"
    parsed = feedparser.parse(response.content)
    assert (parsed.version, parsed.bozo) == ("atom10", False)
    return parsed


def updated(client):
    return datetime.fromisoformat(read(client).entries[0].updated)


@pytest.fixture
def final(club):
    event = factories.make_event(club, "points", "round_robin", ["Anna", "Bea"], name="Cup")
    (table,) = factories.draw(event)
    factories.hand_in(table, totals=totals_for(table, "Anna"))
    return table


def totals_for(table, winner):
    return [int(seat.entry.players.get().name == winner) for seat in table.seats.all()]


def test_a_finished_public_event_is_there_with_its_winner(client, club, final):
    factories.make_event(club, slug="to-come", names=2)
    parsed = read(client)
    (entry,) = parsed.entries
    assert (entry.title, entry.link) == ("Anna wins Cup", "http://testserver/c/club/night/")
    assert entry.summary.startswith("<p>Final standings: 1. Anna (1), 2. Bea (0)</p>")
    assert (parsed.feed.updated, parsed.feed.author) == (entry.updated, "Test Club")
    assert f'type="application/atom+xml" href="{FEED}"' in client.get("/c/club/").text
    events.update_event(final.event, COMMAND, public=False)
    assert read(client).entries == []


def test_a_correction_keeps_the_id_and_moves_updated(client, final):
    (before,), moment = read(client).entries, timezone.now()
    factories.hand_in(final, confirm=True, totals=totals_for(final, "Bea"))
    (after,) = read(client).entries
    assert (after.id, after.published, after.title) == (before.id, before.published, "Bea wins Cup")
    assert datetime.fromisoformat(before.updated) < moment < updated(client) < timezone.now()
    events.update_event(final.event, COMMAND, name="Trophy")
    assert read(client).entries[0].id == before.id


def test_what_changes_no_result_does_not_move_updated(client, final):
    before = updated(client)
    entries.update_entry(final.event.entries.first(), COMMAND, paid=True)
    events.update_event(final.event, COMMAND, description="Thanks to the kitchen")
    add_prize(final.event, COMMAND, place=1, thing="A ham")
    assert updated(client) == before


def test_a_hidden_name_goes_and_readers_are_told(client, final):
    before = updated(client)
    save_player(Player.objects.get(name="Anna"), COMMAND, {"hidden": True})
    assert "Anna" not in client.get(FEED).text
    assert updated(client) > before
    assert "Last-Modified" not in client.get(FEED)


def test_without_a_log_an_entry_is_as_old_as_its_last_match(client, final):
    LogEntry.objects.all().delete()
    (entry,) = read(client).entries
    assert entry.updated == entry.published


def test_an_empty_feed_does_not_change_between_readings(client, club):
    assert read(client).feed.updated.startswith("1970-")
    assert client.get(FEED, headers={"If-None-Match": client.get(FEED)["ETag"]}).status_code == 304


def test_names_stay_text(client, final):
    Event.objects.update(name="<b>Cup</b> & \x0bco", venue="<i>Inn</i>")
    (entry,) = read(client).entries
    assert (entry.title, entry.title_detail.type) == ("Anna wins <b>Cup</b> & co", "text/plain")
    assert "&lt;i&gt;Inn&lt;/i&gt;" in entry.summary


def test_a_fixture_is_there_once_played_and_follows_its_boards(client, club):
    event = teams.make_team_event(club, ["Ant", "Bee", "Cat", "Dog"])
    fixture, _ = teams.draw_fixtures(event)
    home, away = (seat.entry.team.name for seat in fixture.seats.all())
    teams.play_fixture(fixture, (5, 1), (5, 1), (1, 5))
    (entry,), before = read(client).entries, updated(client)
    assert entry.title == f"{home} 2–1 {away}"
    assert entry.summary.startswith(f"<p>Won by {home}</p>")
    teams.play_board(fixture, 1, [1, 5])
    (corrected,) = read(client).entries
    assert (corrected.id, corrected.title) == (entry.id, f"{home} 1–2 {away}")
    assert updated(client) > before
