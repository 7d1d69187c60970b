"""Leagues, which order team events by season and level."""

from typing import Any

from django.db import transaction

from games.errors import Conflict, Refusal
from games.messages import say, term
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, ask_first
from leagues.core.names import clean_name, slug_for
from leagues.core.squads import check_one_division_each, check_one_team_each
from leagues.core.validation import apply_changes, check_model, unique_slug
from leagues.core.versions import outdate
from leagues.events.services import events
from leagues.models import Division, Event, League, LeagueSeason, Team

LOWEST_LEVEL = 100
MOST_SEASONS = 1000


def save_league(league: League, actor: Actor, changes: dict[str, Any] | None = None) -> League:
    """Without a `slug`, it gets one from its name."""
    with unique_slug(league):
        lock_club(league.club_id)
        apply_changes(league, changes)
        league.name = clean_name(league.name)
        taken = set(league.club.leagues.values_list("slug", flat=True))
        league.slug = league.slug or slug_for(league.name, "league", taken)
        check_model(league)
        league.save()
        _changed(league, actor)
    return league


def delete_league(league: League, actor: Actor) -> None:
    """Its events stay, each on its own."""
    with transaction.atomic():
        lock_club(league.club_id)
        outdate(Event.objects.filter(division__season__league=league))
        summary = say("league_deleted", "League %(league)s deleted", league=league.name)
        log.record(league.club, actor, summary)
        league.delete()


def add_season(league: League, name: str, actor: Actor) -> LeagueSeason:
    """The league's next season, as yet without divisions."""
    with transaction.atomic():
        lock_club(league.club_id)
        number = 1 + (league.seasons.values_list("number", flat=True).last() or 0)
        if number > MOST_SEASONS:
            most = MOST_SEASONS
            raise Conflict(
                say("too_many_seasons", "A league has at most %(most)s seasons.", most=most)
            )
        season = LeagueSeason(league=league, number=number, name=clean_name(name))
        check_model(season)
        season.save()
        _changed(league, actor)
    return season


def rename_season(season: LeagueSeason, name: str, actor: Actor) -> None:
    with transaction.atomic():
        lock_club(season.league.club_id)
        apply_changes(season, {"name": clean_name(name)})
        check_model(season)
        season.save()
        _changed(season.league, actor)


def publish_season(season: LeagueSeason, actor: Actor) -> None:
    with transaction.atomic():
        lock_club(season.league.club_id)
        for event in Event.objects.filter(division__season=season, public=False).order_by("pk"):
            events.update_event(event, actor, public=True)


def delete_season(season: LeagueSeason, actor: Actor, *, confirm: Confirm = True) -> None:
    """With its events, so only while nothing is scored. A league goes with its only season."""
    league = season.league
    with transaction.atomic():
        lock_club(league.club_id)
        own = list(Event.objects.filter(division__season=season).order_by("pk"))
        asking = NeedsConfirmation(
            [],
            question=term("Delete this season?"),
            note=term("Its divisions and fixtures go with it. The teams and players stay."),
            basis=[each.pk for each in own],
        )
        ask_first(asking, confirm)
        for event in own:
            events.delete_event(event, actor)
        season.delete()
        if league.seasons.exists():
            _changed(league, actor)
        else:
            delete_league(league, actor)


def divisions_of(season: LeagueSeason) -> list[Division]:
    """From the top down, and then the cups."""
    return list(season.divisions.select_related("event__club"))


def place_division(season: LeagueSeason, event: Event, level: int | None, actor: Actor) -> Division:
    """Put a team event into the season, or move it there. A cup has no `level`."""
    league = season.league
    if not event.fixture or event.club_id != league.club_id:
        raise Refusal(say("no_team_event", "This is not a team event."), "event")
    if level is not None and not 1 <= level <= LOWEST_LEVEL:
        message = say("no_such_level", "Levels are numbered 1 to %(most)s.", most=LOWEST_LEVEL)
        raise Refusal(message, "level")
    with transaction.atomic():
        lock_club(league.club_id)
        if level and season.divisions.filter(level=level).exclude(event=event).exists():
            message = say("level_taken", "Another division has level %(level)s.", level=level)
            raise Conflict(message, "level")
        place = {"season": season, "level": level}
        division, _ = Division.objects.update_or_create(event=event, defaults=place)
        check_one_division_each(event)
        for team in Team.objects.filter(entries__event=event):
            check_one_team_each(team)
        _changed(league, actor)
    return division


def remove_division(division: Division, actor: Actor) -> None:
    """The event stays, on its own."""
    league = division.season.league
    with transaction.atomic():
        lock_club(league.club_id)
        _changed(league, actor)
        division.delete()


def _changed(league: League, actor: Actor) -> None:
    outdate(Event.objects.filter(division__season__league=league))
    summary = say("league_saved", "League %(league)s saved", league=league.name)
    log.record(league.club, actor, summary)
