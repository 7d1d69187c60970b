"""A new event with its players in one step, from pasted names or from an earlier event."""

import re
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.errors import Refusal
from games.messages import say
from leagues.core.actors import Actor
from leagues.core.names import clean_name, slug_for
from leagues.events.services import entries, events, stages
from leagues.events.services.copying import (
    copied_deadline,
    copied_settings,
    copied_stage,
    copy_prizes,
    guests_of,
    team_names,
)
from leagues.events.services.entries import Team
from leagues.models import Club, Entry, Event
from leagues.players.services import players
from leagues.players.services.roster import Roster

# List numbers and bullets, as they come along when a list is pasted.
LIST_MARK = re.compile(r"^\s*(?:\d{1,4}[.)]|[-*•])\s+")
PARTNERS = re.compile(r"\s+[&+/]\s+")
CLOSE_PARTNERS = re.compile(r"(?<=[^\s&+/])\s?[&+/]\s?(?=[^\s&+/])")
NAMED_TEAM = re.compile(r"([^:]+):\s?([^\s\d].*)")


def read_names(text: str, roster: Roster | None = None) -> list[list[str]]:
    """The people of each entry in `read_entries`."""
    return [people for _team_name, people in read_entries(text, roster)]


def read_entries(text: str, roster: Roster | None = None) -> list[tuple[str, list[str]]]:
    """One entry a line, with partners joined by "&", "+" or "/", after any team name and a colon.

    A colon, or such a sign without spaces, may also be part of the name of someone on the `roster`.
    """

    def split(name: str) -> list[str]:
        return [name] if roster and roster.candidates(name) else CLOSE_PARTNERS.split(name)

    def people(line: str) -> list[str]:
        return [name for part in PARTNERS.split(line) for name in split(part)]

    def read(line: str) -> tuple[str, list[str]]:
        plain, named = people(line), NAMED_TEAM.fullmatch(line)
        is_member = roster and any(roster.candidates(name) for name in plain if ":" in name)
        if named and not is_member and len(partners := people(named[2])) > 1:
            return named[1].strip(), partners
        return "", plain

    lines = [clean_name(LIST_MARK.sub("", line)) for line in text.splitlines()]
    return [read(line) for line in lines if line]


def find_member(roster: Roster, name: str) -> int | None:
    found = roster.candidates(name)
    if len(found) > 1:
        message = say(
            "ambiguous_name",
            "More than one member is called %(name)s. Tick the right one in the list instead.",
            name=name,
        )
        raise Refusal(message, "players")
    return found[0].pk if found else None


def find_or_add_member(club: Club, roster: Roster, name: str, actor: Actor) -> int:
    if known := find_member(roster, name):
        return known
    try:
        added = players.add_player(club, name, actor)
    except Refusal as refusal:
        raise Refusal(refusal.message, "players") from refusal
    roster.add(added)
    return added.pk


def enter_players(
    event: Event,
    actor: Actor,
    *,
    ticked: Sequence[int] = (),
    pasted: str = "",
    like: Event | None = None,
    guest: bool = False,
) -> list[Entry]:
    """Unknown names become members. Someone both ticked and pasted is entered once.

    The same people keep the team name that they had in the event `like`, and stay guests.
    """
    with transaction.atomic():
        roster = Roster(event.club)
        lines = read_entries(pasted, roster)
        if len(lines) > entries.MOST_ENTRIES:
            raise entries.too_many_entries()
        teams = [
            Team(
                [find_or_add_member(event.club, roster, name, actor) for name in people], team_name
            )
            for team_name, people in lines
        ]
        named = {player for team in teams for player in team.players}
        teams = [Team([player]) for player in ticked if player not in named] + teams
        names, guests = (team_names(like), guests_of(like)) if like else ({}, set())
        teams = [
            Team(each.players, each.name or names.get(people, ""), guest=guest or people in guests)
            for each in teams
            for people in [frozenset(each.players)]
        ]
        return entries.add_entries(event, teams, actor)


def set_up_event(
    club: Club,
    actor: Actor,
    *,
    ticked: Sequence[int] = (),
    pasted: str = "",
    like: Event | None = None,
    **settings: Any,
) -> Event:
    """`settings` are as for `create_event`. `like` gives details, tie-breaks, stages and prizes.

    With `first_stage_only` among the `settings`, its later stages are left out.
    """
    with_later_stages = not settings.pop("first_stage_only", False)
    settings.setdefault("slug", free_slug(club, settings["name"]))
    if like:
        settings = copied_settings(like, settings["game"], settings["format"]) | settings
        day = settings.get("date") or timezone.localdate(timezone=club.zone)
        settings.setdefault("sign_up_closes", copied_deadline(like, day))
    with transaction.atomic():
        event = events.create_event(club, actor, **settings)
        for stage in like.stages.all()[1:] if like and with_later_stages else ():
            if details := copied_stage(stage, event.match_rules.game):
                stages.add_stage(event, actor, **details)
        if like:
            copy_prizes(like, event)
        enter_players(event, actor, ticked=ticked, pasted=pasted, like=like)
    return event


def free_slug(club: Club, name: str) -> str:
    return slug_for(name, "event", set(club.events.values_list("slug", flat=True)))
