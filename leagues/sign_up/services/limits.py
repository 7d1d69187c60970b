"""Brakes on anonymous sign-ups, set above what a hall that shares one address can do."""

from contextlib import suppress
from datetime import timedelta
from ipaddress import IPv6Address, ip_network

from django.utils import timezone

from games.errors import Conflict
from games.messages import say
from leagues.models import Event, SignUp
from leagues.scorecards.services.table_links import signature

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
FROM_ONE_ADDRESS = {MINUTE: 60, HOUR: 200}
# From all addresses, and with those since cancelled.
IN_AN_HOUR = 600
PLACES_IF_UNLIMITED = 300
BEYOND_THE_PLACES = 200


class TooFast(Conflict):
    def __init__(self, wait: timedelta) -> None:
        message = say(
            "too_many_sign_ups",
            "Too many sign-ups have come in just now. Try again later, or ask the organisers.",
        )
        super().__init__(message)
        self.seconds = int(wait.total_seconds())


def origin_of(address: str) -> str:
    """A keyed digest. An IPv6 customer has a whole network, so that counts as one address."""
    with suppress(ValueError):
        long = IPv6Address(address)
        address = str(long.ipv4_mapped or ip_network((int(long), 64), strict=False))
    return signature("sign_up_origin", address)


def check_limits(event: Event, origin: str, tickets: int) -> None:
    """Call with the event locked. They count stored rows, so they hold across processes."""
    now = timezone.now()
    theirs = SignUp.objects.filter(event__club=event.club_id, origin=origin)
    for span, most in FROM_ONE_ADDRESS.items():
        if theirs.filter(at__gt=now - span).count() >= most:
            raise TooFast(span)
    lately = event.log.filter(action="signed_up", from_visitor=True, at__gt=now - HOUR)
    if lately.count() >= IN_AN_HOUR:
        raise TooFast(HOUR)
    most = (event.capacity or PLACES_IF_UNLIMITED) + BEYOND_THE_PLACES
    if event.sign_ups.exclude(name="").count() + tickets > most:
        raise Conflict(say("sign_ups_full", "The list is full. Please ask the organisers."))
