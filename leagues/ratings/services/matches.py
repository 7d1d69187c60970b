"""A club's finished matches in one game, by player instead of by entry."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from games.rules import Rules
from games.statistics import Tally, add_up
from leagues.core.records import TableRecord, entry_players, load_tables
from leagues.core.versions import consistent_read
from leagues.models import Club, Event, Scorecard, Substitute
from scoring.ratings import Match


@dataclass(frozen=True)
class EventMatches:
    """Each match comes with its place in the order of play."""

    event: Event
    matches: list[tuple[tuple[datetime, int, int], Match]]
    tallies: dict[int, list[Tally]]


def load_matches(club: Club, game: str, *, with_tallies: bool = False) -> list[EventMatches]:
    played = Scorecard.objects.filter(event__club=club, state=Scorecard.State.FINISHED)
    with consistent_read():
        events = club.events.filter(game=game, pk__in=played.values("event"))
        return [_load_event(event, with_tallies) for event in events.order_by("date", "pk")]


def in_order_of_play(events: list[EventMatches]) -> list[Match]:
    timed = [each for event in events for each in event.matches]
    return [match for _, match in sorted(timed, key=lambda each: each[0])]


def _load_event(event: Event, with_tallies: bool) -> EventMatches:
    teams = entry_players(event)
    numbers = dict(event.rounds.values_list("pk", "number"))
    stand_ins: dict[int, dict[int, int]] = defaultdict(dict)
    substitutes = Substitute.objects.filter(seat__scorecard__event=event)
    for scorecard, replaced, player in substitutes.values_list(
        "seat__scorecard", "replaces", "player"
    ):
        stand_ins[scorecard][replaced] = player
    rules, zone = event.rules, event.club.zone
    scale = json.dumps(rules.options, sort_keys=True)
    matches = []
    tallies: dict[int, list[Tally]] = defaultdict(list)
    for table in load_tables(event, state=Scorecard.State.FINISHED):
        outcome = table.sheet.outcome
        if outcome is None or outcome.is_walkover:
            continue
        sides = tuple(teams[entry] for entry in table.entries)
        if swaps := stand_ins.get(table.id):
            sides = tuple(tuple(swaps.get(player, player) for player in side) for side in sides)
        day = table.played_at.astimezone(zone).date()
        match = Match(table.id, day, sides, outcome, rules.lowest_wins, scale)
        matches.append(((table.played_at, numbers[table.round], table.id), match))
        for player, tally in _tallies(rules, table, match) if with_tallies else ():
            tallies[player].append(tally)
    return EventMatches(event, matches, {player: add_up(own) for player, own in tallies.items()})


def _tallies(rules: Rules, table: TableRecord, match: Match) -> Iterator[tuple[int, Tally]]:
    for side, players in enumerate(match.sides):
        for tally in rules.game.statistics(
            table.facts, side, rules.options, len(match.sides), games=match.outcome.games
        ):
            if tally.partner is not None:
                tally = replace(tally, partner=match.sides[tally.partner][0])
            for player in players:
                yield player, tally
