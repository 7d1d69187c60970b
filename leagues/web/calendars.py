"""iCalendar feeds (RFC 5545)."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta

import icalendar
from django.http import HttpResponse
from django.utils import timezone

from leagues.models import Event

# What is recent stays in a feed, or calendars would drop it on the morning after.
KEPT_FOR = timedelta(days=90)
AN_EVENING = timedelta(hours=3)
A_DAY = timedelta(days=1)
LOOK_AGAIN_AFTER = timedelta(hours=6)
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def calendar_response(name: str, appointments: Iterable[icalendar.Event]) -> HttpResponse:
    feed = icalendar.Calendar(version="2.0", prodid="-//Kibitz//Events//EN")
    # Each as RFC 7986 has it, and as Apple's, Google's and Microsoft's calendars read it.
    feed.add("name", _text(name))
    feed.add("x-wr-calname", _text(name))
    feed.add("refresh-interval", icalendar.vDuration(LOOK_AGAIN_AFTER), {"VALUE": "DURATION"})
    feed.add("x-published-ttl", icalendar.vDuration(LOOK_AGAIN_AFTER))
    # A calendar must hold a component, and a time zone shows nowhere.
    components: list[icalendar.Component] = [*appointments] or [_utc()]
    for each in components:
        feed.add_component(each)
    return HttpResponse(feed.to_ical(), "text/calendar; charset=utf-8")


def appointment(event: Event, day: date, uid: str, url: str, **texts: str) -> icalendar.Event:
    """At the event's start time, if it has one. `texts` are properties such as `summary`."""
    made = icalendar.Event(uid=uid)
    # To the day, so that an unchanged feed answers 304.
    made.add("dtstamp", datetime.combine(timezone.now(), time.min, UTC))
    made.add("sequence", event.version)
    made.add("url", url)
    # The first and last possible days have no room for a time zone or an end.
    if not date.min < day < date.max - A_DAY:
        made.add("dtstart", day)
    elif event.start_time is None:
        made.add("dtstart", day)
        made.add("dtend", day + A_DAY)
    else:
        start = datetime.combine(day, event.start_time, event.club.zone).astimezone(UTC)
        made.add("dtstart", start)
        made.add("dtend", start + AN_EVENING)
    for name, text in texts.items():
        if text:
            made.add(name, _text(text))
    return made


def _text(text: str) -> icalendar.vText:
    return icalendar.vText(CONTROL_CHARACTERS.sub("", text))


def _utc() -> icalendar.Timezone:
    always = icalendar.TimezoneStandard()
    always.add("dtstart", datetime.combine(date(1970, 1, 1), time.min))
    always.add("tzoffsetfrom", timedelta(0))
    always.add("tzoffsetto", timedelta(0))
    zone = icalendar.Timezone(tzid="UTC")
    zone.add_component(always)
    return zone
