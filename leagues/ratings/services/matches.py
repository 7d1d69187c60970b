"""A club's finished matches in one game, by player instead of by entry."""

import json
from collections import defaultdict
from datetime import date, datetime
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from leagues.core.publishing import digest
from leagues.core.records import line_ups
from leagues.core.results import Mark, as_json, fetch_marks, parse_marks, replay_marked, rows_in
from leagues.core.versions import consistent_read
from leagues.models import Club, EntryPlayer, Event, Round, Scorecard, Substitute
from scoring.chronicle import Played, tallies_of
from scoring.ratings import Match


class Listed(NamedTuple):
    """A match not yet replayed. `facts` changes with all that ratings and careers take from it."""

    day: date
    order: tuple[datetime, int, int]
    event: Event
    mark: Mark
    sides: tuple[tuple[int, ...], ...]
    facts: str


def rated_events(club: Club, game: str) -> QuerySet[Event]:
    played = Scorecard.objects.filter(event=OuterRef("pk"), state=Scorecard.State.FINISHED)
    return club.events.filter(Exists(played), game=game).order_by("date", "pk")


def list_matches(events: list[Event]) -> list[Listed]:
    """In order of play."""
    if not events:
        return []
    teams: dict[int, tuple[int, ...]] = defaultdict(tuple)
    members = EntryPlayer.objects.filter(entry__event__in=events)
    for _, entry, player in sorted(rows_in(as_json(members, "pk", "entry", "player"))):
        teams[entry] += (player,)
    numbers = dict(Round.objects.filter(event__in=events).values_list("pk", "number"))
    stand_ins: dict[int, dict[int, int]] = defaultdict(dict)
    substitutes = Substitute.objects.filter(seat__scorecard__event__in=events).exclude(
        replaces=None
    )
    for pk, replaced, player in substitutes.values_list("seat__scorecard", "replaces", "player"):
        stand_ins[pk][replaced] = player
    about = {e.pk: (e, e.club.zone, digest((e.pk, e.date, e.preset, e.options))) for e in events}
    scorecards, named = Scorecard.objects.filter(event__in=events), {}
    if team_events := [event for event in events if event.fixture]:
        scorecards, named = scorecards.tables(), line_ups(event__in=team_events)
    listed = []
    for mark in parse_marks(fetch_marks(scorecards)):
        event, zone, settings = about[mark.event]
        sides = (
            tuple(map(tuple, named[mark.id])) if event.fixture else _players_by_side(mark, teams)
        )
        if swaps := stand_ins.get(mark.id):
            sides = tuple(tuple(swaps.get(player, player) for player in side) for side in sides)
        played_at = mark.played_at
        day, order = played_at.astimezone(zone).date(), (played_at, numbers[mark.round], mark.id)
        facts = f"{settings} {mark.id} {mark.version} {mark.table} {day} {sides}"
        listed.append(Listed(day, order, event, mark, sides, facts))
    return sorted(listed, key=itemgetter(0, 1))


def _players_by_side(mark: Mark, teams: dict[int, tuple[int, ...]]) -> tuple[tuple[int, ...], ...]:
    """Partners are rated as one team, like a fixed pair."""
    sides: list[tuple[int, ...]] = [()] * (mark.side_of[-1] + 1)
    for entry, side in zip(mark.entries, mark.side_of, strict=True):
        sides[side] += teams[entry]
    return tuple(sides)


def replay(matches: list[Listed], *, with_tallies: bool = True) -> list[Played | None]:
    """`None` for a walkover."""
    events = list({each.event.pk: each.event for each in matches}.values())
    tables = replay_marked(events, [each.mark for each in matches])
    settings = {e.pk: (e.rules, json.dumps(e.rules.options, sort_keys=True)) for e in events}

    def played(each: Listed) -> Played | None:
        event, table = each.event, tables[each.mark.id]
        if not (outcome := table.sheet.outcome) or outcome.is_walkover:
            return None
        rules, scale = settings[event.pk]
        outcome = outcome if event.counts_past_target else outcome.without_excess()
        match = Match(table.id, each.day, each.sides, outcome, rules.lowest_wins, scale)
        counted = tallies_of(rules, table.facts, match, table.sheet.match.courses)
        place = [event.date.toordinal(), event.pk, table.table, table.id]
        return Played(match, event.pk, place, list(counted) if with_tallies else [])

    return list(map(played, matches))


def matches_of(club: Club, game: str) -> list[Match]:
    """From the facts, in order of play."""
    with consistent_read():
        played = replay(list_matches(list(rated_events(club, game))), with_tallies=False)
    return [each.match for each in played if each]
