"""A club's public events as an iCalendar feed (RFC 5545)."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from leagues.core.wording import words
from leagues.hosting.addresses import shareable_url
from leagues.models import Club, Event
from leagues.web.public_pages import club_page

# Recent events stay in the feed, or calendars would drop them on the morning after.
KEPT_FOR = timedelta(days=90)
MOST_EVENTS = 500
LINE_BYTES = 75


@club_page
def calendar(request: HttpRequest, club: Club) -> HttpResponse:
    events = club.events.filter(public=True, date__gte=timezone.localdate() - KEPT_FOR)
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Kibitz//Events//EN"]
    lines.append(f"X-WR-CALNAME:{_text(club.name)}")
    for event in events.order_by("date", "id")[:MOST_EVENTS]:
        lines += _event(event, shareable_url(request, event.get_absolute_url()))
    lines.append("END:VCALENDAR")
    return HttpResponse("".join(map(_folded, lines)), "text/calendar; charset=utf-8")


def _event(event: Event, address: str) -> Iterator[str]:
    yield "BEGIN:VEVENT"
    yield f"UID:kibitz-{event.pk}-{event.seed}"
    # To the day, so that an unchanged feed answers 304.
    yield f"DTSTAMP:{timezone.now():%Y%m%d}T000000Z"
    yield f"SEQUENCE:{event.version}"
    # A start late on the last possible day has no UTC form.
    if event.start_time and event.date < event.date.max:
        start = datetime.combine(event.date, event.start_time, event.club.zone)
        yield f"DTSTART:{start.astimezone(UTC):%Y%m%dT%H%M%SZ}"
    else:
        yield f"DTSTART;VALUE=DATE:{event.date:%Y%m%d}"
    yield f"SUMMARY:{_text(event.name)}"
    if event.venue:
        yield f"LOCATION:{_text(event.venue)}"
    about = [words(event.rules.game.name), event.description]
    yield "DESCRIPTION:" + _text("\n\n".join(filter(None, about)))
    yield f"URL:{address}"
    yield "END:VEVENT"


def _text(text: str) -> str:
    escaped = "\\n".join(re.sub(r"([\\;,])", r"\\\1", text).splitlines())
    return re.sub(r"[\x00-\x1f\x7f]", " ", escaped)


def _folded(line: str) -> str:
    """A long line goes on after a space, and is never cut within a character."""
    pieces, room = [], LINE_BYTES
    while line:
        pieces.append(line.encode()[:room].decode(errors="ignore"))
        line, room = line[len(pieces[-1]) :], LINE_BYTES - 1
    return "\r\n ".join(pieces) + "\r\n"
