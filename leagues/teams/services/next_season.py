"""Rolling a league over, with promotion and relegation."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction

from games.errors import Conflict, Refusal
from games.messages import say, say_count, term
from leagues.clubs.services import lock_club
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, ask_first
from leagues.core.records import load_event
from leagues.core.versions import consistent_read
from leagues.events.services.entries import naming_newcomers
from leagues.models import UNFINISHED, Division, LeagueSeason, Scorecard, Team
from leagues.teams.services import divisions, teams
from leagues.teams.services.set_up import new_division, settings_like
from scoring.schedule.promotion import Finish, propose
from scoring.standings import rank_event_and_stages

USUAL_PLACES = 2
MOST_PLACES = 20


@dataclass(frozen=True)
class Move:
    """`to` is the level proposed, and `None` for a team that withdrew.

    A team that `is_tied` shares its rank across the line, so staff have to choose.
    """

    team: Team
    division: Division
    rank: int
    to: int | None
    is_tied: bool


def propose_moves(season: LeagueSeason, places: int = USUAL_PLACES) -> list[Move]:
    """From the top of the league down. `places` teams change over between two divisions."""
    with consistent_read():
        ladder = [each for each in divisions.divisions_of(season) if each.level]
        tables = [_finishes(each) for each in ladder]
        known = season.league.club.teams.in_bulk()
    proposal = propose(tables, places)
    tied = {team for tie in proposal.ties for team in tie}
    return [
        Move(
            known[finish.team],
            division,
            finish.rank,
            None if (place := proposal.levels[finish.team]) is None else ladder[place].level,
            finish.team in tied,
        )
        for division, table in zip(ladder, tables, strict=True)
        for finish in table
    ]


def start_next_season(
    season: LeagueSeason,
    name: str,
    actor: Actor,
    *,
    places: int = USUAL_PLACES,
    levels: Mapping[int, int | None] | None = None,
    confirm: Confirm = False,
) -> LeagueSeason:
    """`levels` overrule the proposal, by team id. `None` leaves a team out. Cups are not copied."""
    league, levels = season.league, levels or {}
    moves = propose_moves(season, places)
    _check_levels(season, moves, levels)
    chosen = {move.team.pk: move.to for move in moves} | dict(levels)
    with transaction.atomic():
        lock_club(league.club_id)
        if later := league.seasons.filter(number__gt=season.number).first():
            message = say("season_exists", "“%(season)s” is set up already.", season=later.name)
            raise Conflict(message)
        _ask_about_unfinished(season, confirm)
        following = divisions.add_season(league, name, actor)
        for old in (each for each in divisions.divisions_of(season) if each.level):
            settings = settings_like(old.event)
            event = new_division(following, old.event.name, old.level, actor, **settings)
            with naming_newcomers(event):
                teams.enter_teams(event, [t for t, to in chosen.items() if to == old.level], actor)
    return following


def _finishes(division: Division) -> list[Finish]:
    record = load_event(division.event)
    overall, _ = rank_event_and_stages([stage.plain for stage in record.begun])
    team_of = {pk: entry.team_id or 0 for pk, entry in record.entries.items()}
    return [Finish(team_of[row.entry], row.rank, row.withdrawn) for row in overall.rows]


def _check_levels(
    season: LeagueSeason, moves: list[Move], levels: Mapping[int, int | None]
) -> None:
    if not moves:
        raise Conflict(say("nothing_to_copy", "This season has no division to take after."))
    offered = {None, *season.divisions.values_list("level", flat=True)}
    if not offered.issuperset(levels.values()):
        raise Refusal(say("unknown_level", "The season has no such division."), "levels")
    if season.league.club.teams.filter(pk__in=list(levels)).count() < len(levels):
        raise Refusal(teams.UNKNOWN_TEAM, "levels")
    if tied := [move.team.name for move in moves if move.is_tied and move.team.pk not in levels]:
        message = say(
            "tied_for_a_move",
            "These teams are level, so choose the division of each: %(teams)s.",
            teams=tied,
        )
        raise Conflict(message, "levels")


def _ask_about_unfinished(season: LeagueSeason, confirm: Confirm) -> None:
    unfinished = Scorecard.objects.matches().filter(
        event__division__season=season,
        event__division__level__isnull=False,
        event__finished_at=None,
        state__in=UNFINISHED,
    )
    if ids := sorted(unfinished.values_list("pk", flat=True)):
        note = say_count(
            "season_unfinished",
            "%(count)s fixture has no result yet, so the tables may still change.",
            "%(count)s fixtures have no result yet, so the tables may still change.",
            len(ids),
        )
        question = term("Set up the next season all the same?")
        ask_first(NeedsConfirmation([], question=question, note=note, basis=ids), confirm)
