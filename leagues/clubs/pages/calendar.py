"""A club's public events as a calendar. A team event is there with its fixtures, once drawn."""

import icalendar
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from leagues.core.wording import words
from leagues.hosting.addresses import shareable_url
from leagues.models import Club, Event, Fixture, Scorecard
from leagues.teams.display.fixtures import fixture_lines
from leagues.teams.pages.calendars import appointments
from leagues.web.calendars import KEPT_FOR, appointment, calendar_response
from leagues.web.public_pages import club_page

MOST_EVENTS = 500


@club_page
def calendar(request: HttpRequest, club: Club) -> HttpResponse:
    public, since = club.events.filter(public=True, casual=False), timezone.localdate() - KEPT_FOR
    drawn = Fixture.objects.filter(scorecard__event__in=public, scorecard__round__isnull=False)
    events = public.filter(date__gte=since).exclude(pk__in=drawn.values("scorecard__event"))
    events = events.filter(division=None)  # A league's dates are those of its fixtures.
    recent = Scorecard.objects.filter(event__in=public).exclude(fixture__date__lt=since)
    return calendar_response(
        club.name,
        [
            *(_event(request, each) for each in events.order_by("date", "id")[:MOST_EVENTS]),
            *appointments(request, fixture_lines(recent, with_scores=False)),
        ],
    )


def _event(request: HttpRequest, event: Event) -> icalendar.Event:
    return appointment(
        event,
        event.date,
        f"kibitz-{event.pk}-{event.seed}",
        summary=event.name,
        url=shareable_url(request, event.get_absolute_url()),
        description="\n\n".join(filter(None, [words(event.rules.game.name), event.description])),
        location=event.venue,
    )
