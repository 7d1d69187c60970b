"""A league with its divisions, teams and squads in one step, and adding to it later."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext

from games.errors import Refusal
from games.messages import say
from leagues.clubs.services import lock_club
from leagues.core.actors import Actor
from leagues.core.names import name_key
from leagues.events.services.entries import naming_newcomers
from leagues.events.services.set_up import free_slug, set_up_event
from leagues.models import Club, Entry, Event, League, LeagueSeason, Team
from leagues.players.services.players import add_newcomers
from leagues.players.services.roster import Roster
from leagues.teams.services import divisions, teams
from leagues.teams.services.pasting import PastedTeam, read_teams
from leagues.teams.services.squads import sign_players
from scoring.formats.registry import FOR_DIVISIONS, FOR_PLAY_OFFS

NO_TEAMS = say("no_teams_given", "Name at least one team.")


def set_up_league(
    club: Club, actor: Actor, *, name: str, season: str, pasted: str, **settings: Any
) -> LeagueSeason:
    """`pasted` is as `read_teams` reads it. `settings` are every division's, as for an event."""
    found = read_teams(pasted)
    if not found:
        raise Refusal(NO_TEAMS, "teams")
    with transaction.atomic():
        league = divisions.save_league(League(club=club, name=name), actor)
        first, roster = divisions.add_season(league, season, actor), Roster(club)
        for level, division in enumerate(found, 1):
            called = division.name or default_division_name(level)
            event = new_division(first, called, level, actor, format=FOR_DIVISIONS, **settings)
            _check_scoring(event)
            _enter(event, division.teams, (), roster, actor)
    return first


def _check_scoring(event: Event) -> None:
    """Settings that work, but hardly as meant, and that the first result would fix for good."""
    fixture, options = event.fixture_rules, event.options
    if fixture.counts == "games" and options["wins"] == 1:
        message = say(
            "one_game_a_board",
            "Under these rules a board is a single game, so it would count 1–0 whatever its score. "
            "Count what is scored on the boards, or change the rules so that a board takes "
            "several games to win.",
        )
        raise Refusal(message, "scoring")
    if fixture.counts == "score" and not (options["target"] or fixture.default_score):
        message = say(
            "walkover_needs_score",
            "This game has no target, so say what a whole fixture scores by walkover. "
            "A board that is given away scores its share of that.",
        )
        raise Refusal(message, "walkover_won")


def default_division_name(level: int) -> str:
    return gettext("Division %(number)s") % {"number": level}


def new_division(
    season: LeagueSeason, name: str, level: int | None, actor: Actor, **settings: Any
) -> Event:
    club = season.league.club
    slug = free_slug(club, f"{season.league.slug[:20]} {season.name.replace('/', '-')} {name}")
    event = set_up_event(club, actor, name=name, slug=slug, **settings)
    divisions.place_division(season, event, level, actor)
    return event


def settings_like(event: Event) -> dict[str, Any]:
    """For `new_division`: the same game, scoring and format."""
    first = event.stages.get(number=1)
    return {
        "like": event,
        **{name: getattr(event, name) for name in ("game", "preset", "options", "public")},
        **{name: getattr(first, name) for name in ("format", "format_options")},
    }


def add_competition(
    season: LeagueSeason,
    actor: Actor,
    *,
    name: str,
    is_cup: bool,
    ticked: Sequence[int] = (),
    pasted: str = "",
) -> Event:
    """A cup, or a new lowest division. It is played and scored like the season's top one."""
    with transaction.atomic():
        lock_club(season.league.club_id)
        existing = divisions.divisions_of(season)
        if not existing:
            raise Refusal(say("nothing_to_copy", "This season has no division to take after."))
        settings, level = settings_like(existing[0].event), None
        if is_cup:
            settings |= {"format": FOR_PLAY_OFFS, "format_options": {}, "first_stage_only": True}
        else:
            level = 1 + max(each.level or 0 for each in existing)
        event = new_division(season, name, level, actor, **settings)
        enter_pasted(event, actor, ticked=ticked, pasted=pasted)
    return event


def enter_pasted(
    event: Event, actor: Actor, *, ticked: Sequence[int] = (), pasted: str = ""
) -> list[Entry]:
    """Unknown teams, venues and players join the club. A team that it knows keeps its squad."""
    found = read_teams(pasted)
    if len(found) > 1:
        message = say("one_division_only", "Paste the teams of one division only.")
        raise Refusal(message, "teams")
    if not (found or ticked):
        raise Refusal(NO_TEAMS, "teams")
    with transaction.atomic():
        lock_club(event.club_id)
        return _enter(event, found[0].teams if found else [], ticked, Roster(event.club), actor)


def _enter(
    event: Event, pasted: Sequence[PastedTeam], ticked: Sequence[int], roster: Roster, actor: Actor
) -> list[Entry]:
    club = event.club
    known = {name_key(team.name): team for team in club.teams.select_related("venue")}
    try:
        with naming_newcomers(event):
            stored = [_store(club, p, known.get(name_key(p.name)), roster, actor) for p in pasted]
            entered = set(event.entries.values_list("team", flat=True))
            new = [pk for pk in dict.fromkeys([*ticked, *stored]) if pk not in entered]
            return teams.enter_teams(event, new, actor)
    except Refusal as refusal:
        refusal.field = "teams"
        raise


def _store(club: Club, pasted: PastedTeam, team: Team | None, roster: Roster, actor: Actor) -> int:
    if team is None:
        team = teams.add_team(club, pasted.name, actor, venue=pasted.venue)
    elif pasted.venue and name_key(pasted.venue) != name_key(str(team.venue or "")):
        teams.update_team(team, actor, venue=pasted.venue)
    sign_named(team, pasted.players, actor, roster)
    return team.pk


def sign_named(team: Team, names: Sequence[str], actor: Actor, roster: Roster) -> None:
    """Call with the club locked. Of namesakes, the one in the squad is meant."""
    squad = set(team.signings.filter(left=None).values_list("player", flat=True))
    unknown = {name_key(name): name for name in names if not roster.candidates(name)}
    for player in add_newcomers(team.club, list(unknown.values()), actor):
        roster.add(player)
    new = [name for name in names if squad.isdisjoint(p.pk for p in roster.candidates(name))]
    for name in new:
        if len(found := roster.candidates(name)) > 1:
            message = say(
                "namesakes_pasted",
                "More than one member is called %(name)s. Leave the name out, "
                "and pick the right one on the team’s page.",
                name=found[0].name,
            )
            raise Refusal(message, "players")
    sign_players(team, [roster.candidates(name)[0].pk for name in new], actor)
