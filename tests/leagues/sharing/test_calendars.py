from datetime import UTC, date, datetime, time, timedelta

import icalendar
import pytest
from django.utils import timezone

from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.models import Event
from tests import factories

SUMMER = date(timezone.localdate().year + 1, 7, 1)


@pytest.fixture
def club(transactional_db):
    return factories.make_club(name="Stube; Wien, Graz", time_zone="Europe/Vienna")


def calendar(client):
    response = client.get("/c/club/~calendar.ics")
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    *lines, rest = response.content.split(b"\r\n")
    assert rest == b""
    assert all(len(line) <= 75 and "\n" not in line.decode() for line in lines)
    return icalendar.Calendar.from_ical(response.content)


def test_a_timed_event_lasts_an_evening_and_any_other_its_day(client, club):
    factories.make_event(club, date=SUMMER, start_time=time(23, 30))
    factories.make_event(club, slug="all-day", date=SUMMER)
    factories.make_event(club, slug="secret", date=SUMMER, public=False)
    timed, all_day = calendar(client).events
    start = datetime.combine(SUMMER, time(21, 30), UTC)
    assert (timed["dtstart"].dt, timed["dtend"].dt) == (start, start + timedelta(hours=3))
    assert (all_day["dtstart"].dt, all_day["dtend"].dt) == (SUMMER, SUMMER + timedelta(1))
    assert timed["uid"] != all_day["uid"]
    assert timed["dtstamp"].dt.utcoffset() == timedelta(0)
    assert timed["url"] == "http://testserver/c/club/night/"


def test_texts_come_back_as_they_were_typed(client, club):
    name = ("Őszi; kupa, " * 8).strip()
    event = factories.make_event(club, date=SUMMER, name=name, venue="Zum\\Hirschen")
    events.update_event(event, COMMAND, description="One\r\nEND:VEVENT\x07\ttwo")
    parsed = calendar(client)
    (only,) = parsed.events
    assert (only["summary"], only["location"]) == (name, event.venue)
    assert rb"NAME:Stube\; Wien\, Graz" in parsed.to_ical()
    assert only["description"].endswith("\n\nOne\nEND:VEVENT\ttwo")


def test_a_moved_event_keeps_its_id_and_counts_as_newer(client, club):
    event = factories.make_event(club, date=SUMMER)
    (before,) = calendar(client).events
    events.update_event(event, COMMAND, date=SUMMER + timedelta(7), name="Later")
    (after,) = calendar(client).events
    assert after["uid"] == before["uid"]
    assert after["sequence"] > before["sequence"]


def test_a_calendar_without_events_still_holds_a_component(client, club):
    parsed = calendar(client)
    assert (parsed["version"], [each.name for each in parsed.subcomponents]) == (
        "2.0",
        ["VTIMEZONE"],
    )


@pytest.mark.parametrize("day", [date.max, date.max - timedelta(1), date.max - timedelta(2)])
def test_the_last_possible_days_do_not_break_the_calendar(client, club, day):
    factories.make_event(club)
    Event.objects.update(date=day, start_time=time(23, 59))
    assert calendar(client).events[0]["dtstart"].dt.timetuple()[:3] == day.timetuple()[:3]
