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


def calendar_response(name: str, appointments: Iterable[icalendar.Event]) -> HttpResponse:
    feed = icalendar.Calendar(version="2.0", prodid="-//Kibitz//Events//EN")
    feed.add("x-wr-calname", name)
    for each in appointments:
        feed.add_component(each)
    return HttpResponse(feed.to_ical(), "text/calendar; charset=utf-8")


def appointment(event: Event, day: date, uid: str, **texts: str) -> icalendar.Event:
    """At the event's start time, if it has one. `texts` are properties such as `summary`."""
    made = icalendar.Event(uid=uid)
    # To the day, so that an unchanged feed answers 304.
    made.add("dtstamp", datetime.combine(timezone.now(), time.min, UTC))
    made.add("sequence", event.version)
    # A start late on the last possible day has no UTC form.
    if event.start_time and day < date.max:
        made.add(
            "dtstart", datetime.combine(day, event.start_time, event.club.zone).astimezone(UTC)
        )
        made.add("duration", AN_EVENING)
    else:
        made.add("dtstart", day)
    for name, text in texts.items():
        if text:
            made.add(name, re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", "", text))
    return made
