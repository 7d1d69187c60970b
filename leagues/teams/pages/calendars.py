"""Fixtures as calendars to subscribe to: a team's, and a division's."""

from collections.abc import Iterable, Iterator

import icalendar
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext

from leagues.hosting.addresses import shareable_url
from leagues.models import Club, Event, Scorecard
from leagues.teams.display.fixtures import FixtureLine, fixture_lines
from leagues.teams.display.team import fixtures_of_team
from leagues.web.calendars import appointment, calendar_response
from leagues.web.public_pages import club_page, event_page


@club_page
def of_team(request: HttpRequest, club: Club, team: int) -> HttpResponse:
    found = get_object_or_404(club.teams, pk=team)
    if not (events := list(club.events.filter(public=True, entries__team=found))):
        raise Http404
    lines = fixtures_of_team(found, events, with_scores=False)
    return calendar_response(found.name, appointments(request, lines))


@event_page
def of_event(request: HttpRequest, event: Event) -> HttpResponse:
    if not event.fixture:
        raise Http404
    lines = fixture_lines(event.scorecards.all(), with_scores=False)
    return calendar_response(event.name, appointments(request, lines))


def subscription(request: HttpRequest, path: str) -> dict[str, str]:
    """For `teams/subscribe.html`. A phone subscribes to a webcal address, and imports any other."""
    address = shareable_url(request, path)
    return {"address": address, "webcal": "webcal:" + address.partition(":")[2]}


def appointments(request: HttpRequest, lines: Iterable[FixtureLine]) -> Iterator[icalendar.Event]:
    site = shareable_url(request, "/")
    for line in lines:
        event, details, venue = line.event, line.details, line.details.venue
        is_off = line.state == Scorecard.State.CANCELLED or "absent" in (
            details.scorecard.result or ()
        )
        summary = f"{line.home.name} – {line.away.name}"
        if is_off or details.postponed:
            remark = gettext("Not played") if is_off else details.when
            summary = f"{summary} ({remark})"
        season = event.division.season.title if hasattr(event, "division") else ""
        yield appointment(
            event,
            # Without a new date it stays where it was, so that nobody turns up.
            details.date or line.round.date,
            f"kibitz-{event.pk}-{event.seed}-{line.id}",
            summary=summary,
            url=site.rstrip("/") + line.address,
            description=" · ".join(filter(None, [season, event.name, line.round_name])),
            location=", ".join(filter(None, [venue.name, venue.address])) if venue else "",
            status="CANCELLED" if is_off or details.date is None else "CONFIRMED",
        )
