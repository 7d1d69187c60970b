"""Links for a team's captain: one that lists its fixtures, and one for each of them.

Like a table's, they are signatures. A fixture's also opens its boards, and leads to no other.
"""

import re
from dataclasses import dataclass

from django.urls import reverse
from django.utils.crypto import constant_time_compare

from leagues.models import Event, Scorecard, Seat, Team
from leagues.scorecards.services.table_links import signature

TEAM_TOKEN = re.compile(r"([0-9]{1,18})-[\w-]+")
FIXTURE_TOKEN = re.compile(r"c([0-9]{1,18})-([01])[\w-]+")


@dataclass(frozen=True)
class Captain:
    """Of one side of one fixture."""

    side: int
    signature: str

    def token(self, scorecard: int) -> str:
        """For the fixture, or one of its boards."""
        return f"c{scorecard}-{self.side}{self.signature}"

    def path(self, scorecard: int) -> str:
        return reverse("table_scoring:sheet", args=[self.token(scorecard)])


def takes_captains(event: Event) -> bool:
    return event.table_scoring != Event.TableScoring.OFF and not event.finished_at


def captain_of(team: Team, fixture: int, side: int) -> Captain:
    return Captain(side, signature("captain", f"{team.pk}:{team.link_key}:{fixture}:{side}"))


def find_captain(token: str) -> tuple[Scorecard, Captain] | None:
    if not (parts := FIXTURE_TOKEN.fullmatch(token)):
        return None
    seats = Seat.objects.select_related("scorecard__event__club", "entry__team")
    seat = seats.filter(scorecard=int(parts[1]), side=int(parts[2])).first()
    if not (seat and seat.entry.team and takes_captains(seat.scorecard.event)):
        return None
    scorecard = seat.scorecard
    captain = captain_of(seat.entry.team, scorecard.part_of_id or scorecard.pk, seat.side)
    is_theirs = constant_time_compare(token, captain.token(scorecard.pk))
    return (scorecard, captain) if is_theirs else None


def team_path(team: Team) -> str:
    return reverse("table_scoring:team", args=[_team_token(team)])


def find_team(token: str) -> Team | None:
    parts = TEAM_TOKEN.fullmatch(token)
    team = Team.objects.select_related("club").filter(pk=int(parts[1])).first() if parts else None
    return team if team and constant_time_compare(token, _team_token(team)) else None


def _team_token(team: Team) -> str:
    return f"{team.pk}-{signature('team', f'{team.pk}:{team.link_key}')}"
