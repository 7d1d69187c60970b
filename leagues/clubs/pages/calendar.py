"""A club's public events as an iCalendar feed (RFC 5545)."""

import re
from datetime import UTC, date, datetime, time, timedelta

import icalendar
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from leagues.core.wording import words
from leagues.hosting.addresses import shareable_url
from leagues.models import Club, Event
from leagues.web.public_pages import club_page

# Recent events stay in the feed, or calendars would drop them on the morning after.
KEPT_FOR = timedelta(days=90)
MOST_EVENTS = 500


@club_page
def calendar(request: HttpRequest, club: Club) -> HttpResponse:
    events = club.events.filter(public=True, date__gte=timezone.localdate() - KEPT_FOR)
    feed = icalendar.Calendar(version="2.0", prodid="-//Kibitz//Events//EN")
    feed.add("x-wr-calname", club.name)
    for event in events.order_by("date", "id")[:MOST_EVENTS]:
        feed.add_component(_event(event, shareable_url(request, event.get_absolute_url())))
    return HttpResponse(feed.to_ical(), "text/calendar; charset=utf-8")


def _event(event: Event, address: str) -> icalendar.Event:
    start: date = event.date
    # A start late on the last possible day has no UTC form.
    if event.start_time and start < date.max:
        start = datetime.combine(start, event.start_time, event.club.zone).astimezone(UTC)
    about = "\n\n".join(filter(None, [words(event.rules.game.name), event.description]))
    made = icalendar.Event(uid=f"kibitz-{event.pk}-{event.seed}", summary=event.name, url=address)
    # To the day, so that an unchanged feed answers 304.
    made.add("dtstamp", datetime.combine(timezone.now(), time.min, UTC))
    made.add("sequence", event.version)
    made.add("dtstart", start)
    made.add("description", re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", "", about))
    if event.venue:
        made.add("location", event.venue)
    return made
