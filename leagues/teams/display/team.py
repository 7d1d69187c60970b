"""One team through its seasons."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from leagues.core.names import sort_key
from leagues.core.naming import player_names
from leagues.models import Event, Scorecard, Team
from leagues.standings.services.standings import published_standings
from leagues.teams.display.fixtures import FixtureLine, by_date, fixture_lines
from leagues.teams.services.averages import published_averages
from leagues.teams.services.squads import signed_for


@dataclass(frozen=True)
class Campaign:
    """A team's row in one event's standings, which is empty until they are published."""

    event: Event
    entry: int
    row: dict[str, Any]
    field: int


def campaigns(team: Team, events: QuerySet[Event]) -> list[Campaign]:
    """Among these events, the latest first."""
    found = []
    entries = team.entries.filter(event__in=events).order_by("-event__date", "-event_id")
    for entry in entries.select_related("event__club", "event__division__season__league"):
        rows = published_standings(entry.event, public=True).rows
        own = next((row for row in rows if row["entry"] == entry.pk), {})
        found.append(Campaign(entry.event, entry.pk, own, len(rows)))
    return found


def current(found: list[Campaign]) -> list[Campaign]:
    """Those under way, those of the same league seasons, or else the latest."""
    running = [each for each in found if not each.event.published_as_over] or found[:1]
    seasons = {_season_of(each.event) for each in running} - {None}
    return [each for each in found if each in running or _season_of(each.event) in seasons]


def _season_of(event: Event) -> int | None:
    return event.division.season_id if hasattr(event, "division") else None


def fixtures_of_team(team: Team, events: list[Event], **more: bool) -> list[FixtureLine]:
    chosen = Scorecard.objects.filter(event__in=events, seats__entry__team=team)
    return by_date(fixture_lines(chosen, **more))


def squad_rows(team: Team, shown: list[Campaign]) -> list[dict[str, Any]]:
    """Today's squad by name, with each player's boards in these events."""
    rows = {
        pk: {"player": pk, "name": name, "played": 0, "won": 0}
        for pk, name in player_names(signed_for(team, None), public=True).items()
    }
    for campaign in shown:
        for average in published_averages(campaign.event, public=True).rows:
            if row := rows.get(average["player"]):
                row |= {name: row[name] + average[name] for name in ("played", "won")}
    return sorted(rows.values(), key=lambda row: sort_key(str(row["name"])))
