"""A club's finished matches in one game, by player instead of by entry."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from games.rules import Rules
from games.statistics import Tally, add_up
from leagues.core.publishing import digest
from leagues.core.records import TableRecord
from leagues.core.results import Mark, as_json, fetch_marks, parse_marks, replay_marked
from leagues.core.versions import consistent_read
from leagues.models import Club, EntryPlayer, Event, Round, Scorecard, Substitute
from scoring.chronicle import Played
from scoring.ratings import Match


class Listed(NamedTuple):
    """A match not yet replayed. `facts` changes with all that ratings and careers take from it."""

    day: date
    order: tuple[datetime, int, int]
    event: Event
    mark: Mark
    sides: tuple[tuple[int, ...], ...]
    facts: str


@dataclass(frozen=True)
class EventMatches:
    """Each match comes with its place in the order of play."""

    event: Event
    matches: list[tuple[tuple[datetime, int, int], Match]]
    tallies: dict[int, list[Tally]]


def rated_events(club: Club, game: str) -> QuerySet[Event]:
    played = Scorecard.objects.filter(event=OuterRef("pk"), state=Scorecard.State.FINISHED)
    return club.events.filter(Exists(played), game=game).order_by("date", "pk")


def list_matches(events: list[Event]) -> list[Listed]:
    """In order of play."""
    if not events:
        return []
    teams: dict[int, tuple[int, ...]] = defaultdict(tuple)
    members = EntryPlayer.objects.filter(entry__event__in=events)
    for _, entry, player in sorted(json.loads(as_json(members, "pk", "entry", "player"))):
        teams[entry] += (player,)
    numbers = dict(Round.objects.filter(event__in=events).values_list("pk", "number"))
    stand_ins: dict[int, dict[int, int]] = defaultdict(dict)
    substitutes = Substitute.objects.filter(seat__scorecard__event__in=events)
    for pk, replaced, player in substitutes.values_list("seat__scorecard", "replaces", "player"):
        stand_ins[pk][replaced] = player
    about = {e.pk: (e, e.club.zone, digest((e.pk, e.date, e.preset, e.options))) for e in events}
    listed = []
    for mark in parse_marks(fetch_marks(Scorecard.objects.filter(event__in=events))):
        event, zone, settings = about[mark.event]
        sides = tuple([teams[entry] for entry in mark.entries])
        if swaps := stand_ins.get(mark.id):
            sides = tuple(tuple(swaps.get(player, player) for player in side) for side in sides)
        played_at = mark.played_at
        day, order = played_at.astimezone(zone).date(), (played_at, numbers[mark.round], mark.id)
        facts = f"{settings} {mark.id} {mark.version} {mark.table} {day} {sides}"
        listed.append(Listed(day, order, event, mark, sides, facts))
    return sorted(listed, key=lambda each: each[:2])


def replay(matches: list[Listed], *, with_tallies: bool = True) -> list[Played | None]:
    """`None` for a walkover."""
    by_event = defaultdict(list)
    for each in matches:
        by_event[each.event].append(each)
    played = {}
    for event, own in by_event.items():
        tables, rules = replay_marked(event, [each.mark for each in own]), event.rules
        scale, day = json.dumps(rules.options, sort_keys=True), event.date.toordinal()
        for each in own:
            table = tables[each.mark.id]
            if (outcome := table.sheet.outcome) and not outcome.is_walkover:
                match = Match(table.id, each.day, each.sides, outcome, rules.lowest_wins, scale)
                tallies = list(_tallies(rules, table, match)) if with_tallies else []
                place = [day, event.pk, table.table, table.id]
                played[table.id] = Played(match, event.pk, place, tallies)
    return [played.get(each.mark.id) for each in matches]


def load_matches(club: Club, game: str, *, with_tallies: bool = False) -> list[EventMatches]:
    with consistent_read():
        events = list(rated_events(club, game))
        listed = sorted(list_matches(events), key=lambda each: (each.mark.table, each.mark.id))
        played = replay(listed, with_tallies=with_tallies)
    found = {event.pk: EventMatches(event, [], {}) for event in events}
    for each, one in zip(listed, played, strict=True):
        if one:
            own = found[one.event]
            own.matches.append((each.order, one.match))
            for player, tally in one.tallies:
                own.tallies[player] = add_up([*own.tallies.get(player, ()), tally])
    return list(found.values())


def in_order_of_play(events: list[EventMatches]) -> list[Match]:
    timed = [each for event in events for each in event.matches]
    return [match for _, match in sorted(timed, key=lambda each: each[0])]


def _tallies(rules: Rules, table: TableRecord, match: Match) -> Iterator[tuple[int, Tally]]:
    for side, players in enumerate(match.sides):
        for tally in rules.game.statistics(
            table.facts, side, rules.options, len(match.sides), games=match.outcome.games
        ):
            if tally.partner is not None:
                tally = replace(tally, partner=match.sides[tally.partner][0])
            for player in players:
                yield player, tally
