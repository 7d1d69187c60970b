"""What a team's own link opens: its fixtures, each with the way in for its captain."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from leagues.core.versions import consistent_read
from leagues.models import Scorecard
from leagues.scorecards.pages.by_link import closed
from leagues.scorecards.pages.keeper import CAPTAINS_SCOPE
from leagues.scorecards.services.captain_links import captain_of, find_team, takes_captains
from leagues.teams.display.fixtures import FixtureLine
from leagues.teams.display.team import campaigns, current, fixtures_of_team
from leagues.web.private_pages import behind_a_link


@behind_a_link
@require_safe
@consistent_read()
def team_fixtures(request: HttpRequest, token: str) -> HttpResponse:
    team = find_team(token)
    if team is None:
        return closed(request, 404, is_captain=True)
    events = [each.event for each in current(campaigns(team, team.club.events.all()))]
    today = timezone.localdate(timezone=team.club.zone)
    parts: dict[str, list[tuple[FixtureLine, str]]] = {}
    for line in fixtures_of_team(team, list(filter(takes_captains, events))):
        side, day = int(line.away.team == team.pk), line.details.date
        if not line.is_open or line.is_disputed or line.needs_decision:
            part = "done"
        elif line.state == Scorecard.State.HANDED_IN:
            part = "done" if line.details.scorecard.handed_in_by == side else "to_confirm"
        else:
            part = (
                "due"
                if line.state == Scorecard.State.PLAYING or (day and day <= today)
                else "later"
            )
        parts.setdefault(part, []).append((line, captain_of(team, line.id, side).path(line.id)))
    context = {"team": team, "parts": parts, "has_several_events": len(events) > 1}
    return render(request, "teams/captain.html", context | {"scope": CAPTAINS_SCOPE})
