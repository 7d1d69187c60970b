"""Names as links. Within an event a name leads to its entry, and elsewhere to the player's record.

An entry's page leads on to the record of each of its players, and a team's to its squad's.
"""

from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from leagues.core.audience import Audience
from leagues.models import Event


def name_link(address: str | None, name: str) -> SafeString:
    """Plain text without an address."""
    if not address:
        return escape(name)
    return mark_safe(f'<a class="name" href="{escape(address)}">{escape(name)}</a>')


class EntryLinks:
    """A team's entry leads to the team. Names stay plain text where the pages are `closed`."""

    def __init__(self, event: Event, *, closed: bool = False) -> None:
        self._club, self._entries = event.club.slug, f"{event.get_absolute_url()}entries/"
        self._closed = closed

    def address(self, entry: int | None) -> str | None:
        return f"{self._entries}{entry}/" if entry and not self._closed else None

    def __call__(self, entry: int | None, name: str) -> SafeString:
        return name_link(self.address(entry), name)

    def team(self, team: int, name: str) -> SafeString:
        address = None if self._closed else reverse("public:team", args=[self._club, team])
        return name_link(address, name)


class PlayerLinks:
    """Someone whom the audience does not know has no record to lead to, and stays plain text."""

    def __init__(self, audience: Audience) -> None:
        self._route = "public:player" if audience.public else "history:player"
        self._club = audience.club.slug
        self._known = set(audience.players().order_by().values_list("pk", flat=True))

    def __call__(self, player: int | None, name: str, game: str = "") -> SafeString:
        if player not in self._known:
            return escape(name)
        address = reverse(self._route, args=[self._club, player])
        return name_link(f"{address}#{game}" if game else address, name)
