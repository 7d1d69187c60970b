"""Finished matches by player instead of by entry, for ratings and seasons."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from operator import itemgetter
from typing import NamedTuple

from leagues.core.publishing import digest, version_to_build_on
from leagues.core.records import line_ups
from leagues.core.results import (
    Mark,
    as_json,
    fetch_marks,
    known_outcomes,
    parse_marks,
    replay_marked,
    rows_in,
)
from leagues.models import EntryPlayer, Event, Round, Scorecard, Snapshot, Substitute
from scoring.outcome import Outcome


class Listed(NamedTuple):
    """A match not yet replayed. `facts` changes with all that ratings and careers take from it."""

    day: date
    order: tuple[datetime, int, int]
    event: Event
    mark: Mark
    sides: tuple[tuple[int, ...], ...]
    facts: str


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


def outcomes_of(matches: Sequence[Listed]) -> dict[int, Outcome]:
    """By scorecard id. Only a match that no snapshot holds is replayed."""
    events = {each.event.pk: each.event for each in matches}
    known: dict[tuple[int, int], Outcome] = {}
    snapshots = Snapshot.objects.filter(event__in=list(events))
    for pk, version, text in snapshots.values_list("event", "version", "outcomes"):
        if version == version_to_build_on(events[pk]):
            known |= known_outcomes(events[pk], text)
    unknown = [each for each in matches if (each.mark.id, each.mark.version) not in known]
    tables = replay_marked(list({each.event for each in unknown}), [each.mark for each in unknown])
    return {
        mark.id: outcome
        for mark in (each.mark for each in matches)
        if (outcome := known.get((mark.id, mark.version)) or tables[mark.id].sheet.outcome)
    }
