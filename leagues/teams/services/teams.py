"""A club's teams and venues, and entering teams in events."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.errors import Conflict, Refusal
from games.messages import say
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.names import clean_name, name_key
from leagues.core.squads import check_one_division_each, check_one_team_each
from leagues.core.validation import apply_changes, check_model
from leagues.core.versions import outdate
from leagues.events.services import entries
from leagues.models import Club, Entry, Event, Fixture, Scorecard, Team, Venue
from leagues.models.teams import new_link_key
from leagues.teams.services.squads import events_of_team, sign_players

UNKNOWN_TEAM = say("unknown_team", "The club has no such team.")


def add_team(
    club: Club, name: str, actor: Actor, *, players: Sequence[int] = (), venue: str = ""
) -> Team:
    """`venue` is a name. One that the club does not know becomes a new venue."""
    with transaction.atomic():
        lock_club(club.pk)
        team = Team(club=club, name=name, venue=venue_called(club, venue, actor))
        _check_name(team, club.teams.all())
        team.save()
        log.record(club, actor, say("team_added", "Team %(team)s added", team=team.name))
        if players:
            sign_players(team, players, actor)
    return team


def update_team(
    team: Team, actor: Actor, *, name: str | None = None, venue: str | None = None
) -> Team:
    """The home fixtures that are still to play at the old venue move to the new one."""
    with transaction.atomic():
        lock_club(team.club_id)
        apply_changes(team, {} if name is None else {"name": name})
        outdate(events_of_team(team))
        _check_name(team, team.club.teams.all())
        if venue is not None:
            to_come = Fixture.objects.filter(
                scorecard__state__in=(Scorecard.State.TO_PLAY, Scorecard.State.CANCELLED),
                scorecard__seats__entry__team=team,
                scorecard__seats__side=0,
                venue=team.venue,
            )
            team.venue = venue_called(team.club, venue, actor)
            to_come.update(venue=team.venue)
        team.save()
        log.record(team.club, actor, say("team_changed", "Team %(team)s changed", team=team.name))
    return team


def renew_captains_link(team: Team, actor: Actor) -> Team:
    """The earlier one stops working, and so do those of its fixtures."""
    with transaction.atomic():
        team.link_key = new_link_key()
        team.save(update_fields=["link_key"])
        summary = say("captains_link_renewed", "New captain’s link for %(team)s", team=team.name)
        log.record(team.club, actor, summary)
    return team


def delete_team(team: Team, actor: Actor) -> None:
    with transaction.atomic():
        lock_club(team.club_id)
        if team.entries.exists():
            message = say("team_has_entered", "This team is in an event, so it has to stay.")
            raise Conflict(message)
        log.record(team.club, actor, say("team_deleted", "Team %(team)s deleted", team=team.name))
        team.delete()


def enter_teams(event: Event, teams: Sequence[int], actor: Actor) -> list[Entry]:
    """By id, all or none. No player may be in the squads of two teams that then compete."""
    with transaction.atomic():
        lock_club(event.club_id)
        known = Team.objects.filter(club=event.club_id).in_bulk(teams)
        entered = set(event.entries.values_list("team", flat=True))
        for pk in teams:
            if pk not in known:
                raise Refusal(UNKNOWN_TEAM, "team")
            if pk in entered:
                name = known[pk].name
                message = say("already_entered", "%(team)s is already entered.", team=name)
                raise Conflict(message, "team")
            entered.add(pk)
        made = entries.add_entries(event, [entries.Team((), squad=pk) for pk in teams], actor)
        check_one_division_each(event)
        for team in known.values():
            check_one_team_each(team, event=event)
    return made


def venue_called(club: Club, name: str, actor: Actor) -> Venue | None:
    """Found however it is spelt, or else added. Call with the club locked."""
    if not (key := name_key(name)):
        return None
    if known := next((each for each in club.venues.all() if name_key(each.name) == key), None):
        return known
    try:
        return save_venue(Venue(club=club, name=name), actor)
    except Refusal as refusal:
        raise Refusal(refusal.message, "venue") from refusal


def save_venue(venue: Venue, actor: Actor, changes: dict[str, Any] | None = None) -> Venue:
    with transaction.atomic():
        lock_club(venue.club_id)
        apply_changes(venue, changes)
        venue.address = clean_name(venue.address)
        _check_name(venue, venue.club.venues.all())
        venue.save()
        outdate(_events_at(venue))
        log.record(venue.club, actor, say("venue_saved", "Venue %(venue)s saved", venue=venue.name))
    return venue


def delete_venue(venue: Venue, actor: Actor) -> None:
    with transaction.atomic():
        lock_club(venue.club_id)
        if venue.teams.exists() or venue.fixtures.exists():
            raise Conflict(say("venue_in_use", "A team or a fixture still has this venue."))
        summary = say("venue_deleted", "Venue %(venue)s deleted", venue=venue.name)
        log.record(venue.club, actor, summary)
        venue.delete()


def _events_at(venue: Venue) -> QuerySet[Event]:
    of_teams = Entry.objects.filter(team__venue=venue).values("event")
    of_fixtures = venue.fixtures.values("scorecard__event")
    return Event.objects.filter(pk__in=of_teams) | Event.objects.filter(pk__in=of_fixtures)


def _check_name(row: Team | Venue, others: QuerySet[Any]) -> None:
    row.name = clean_name(row.name)
    check_model(row)
    taken = others.exclude(pk=row.pk).values_list("name", flat=True)
    if name_key(row.name) in map(name_key, taken):
        message = say("name_taken", "The name “%(name)s” is taken. Choose another.", name=row.name)
        raise Conflict(message, "name")
