"""A bracket played through from its first round: who is where, and what can start."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from games.messages import Message, Ref, say
from scoring.brackets.layout import Feed, Layout, Match
from scoring.formats.base import Pairing
from scoring.outcome import Outcome
from scoring.records import Stage, Table

Status = Literal["waiting", "ready", "playing", "played", "bye", "empty"]


@dataclass(slots=True)
class MatchState:
    """`entries` are those known so far; `exits` are the same, best first, once it is settled.

    `forfeited` are out already. They hold a place that nobody earned, so that whoever
    meets them gets a walkover on record. `left_out` were due at the table but do not sit at it.
    """

    match: Match
    round: int
    status: Status
    entries: list[int]
    table: Table | None = None
    pairing: Pairing | None = None
    exits: list[int] = field(default_factory=list)
    forfeited: set[int] = field(default_factory=set)
    left_out: list[int] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)

    @property
    def is_settled(self) -> bool:
        return self.status in ("played", "bye", "empty")

    @property
    def going_on(self) -> list[int]:
        return [entry for entry in self.exits[: self.match.advance] if entry not in self.forfeited]


class Bracket:
    """The tables say who sat where; the plan and the feeds only fill in what has no table yet."""

    def __init__(
        self, stage: Stage, layout: Layout, lines: Sequence[Sequence[int]], seeds: Sequence[int]
    ) -> None:
        self.stage, self.layout = stage, layout
        self.states: dict[str, MatchState] = {}
        self.rounds: list[list[MatchState]] = []
        self.entrants = {entrant.id: entrant for entrant in stage.entrants}
        self.seed = dict(zip(dict.fromkeys([*seeds, *self.entrants]), count()))
        self._tables = {table.slot: table for each in stage.rounds for table in each.tables}
        for index, matches in enumerate(layout):
            if index:
                states = [self._fed(match, index) for match in matches]
            else:
                states = [self._opening(*each) for each in zip(matches, lines, strict=True)]
                self._follow_bye_swaps(states)
            self._follow_tables(states)
            taken = {entry for state in states for entry in state.entries}
            for state in states:
                self._settle(state, taken)
                self.states[state.match.slot] = state
            self.rounds.append(states)

    def __iter__(self) -> Iterator[MatchState]:
        return iter(self.states.values())

    def is_active(self, entry: int) -> bool:
        return entry in self.entrants and not self.entrants[entry].withdrawn

    def arriving(self, feed: Feed) -> int | None:
        exits = self.states[feed.slot].exits
        return exits[feed.position] if feed.position < len(exits) else None

    def byes(self, index: int) -> list[int]:
        return [
            entry
            for state in self.rounds[index]
            if state.status == "bye" and state.match.section != "third_place"
            for entry in state.going_on
            if self.is_active(entry)
        ]

    def _opening(self, match: Match, line: Sequence[int]) -> MatchState:
        return MatchState(match, 0, "ready", [entry for entry in line if entry in self.entrants])

    def _fed(self, match: Match, index: int) -> MatchState:
        state = MatchState(match, index, "ready", [])
        if match.section == "replay" and self._final_stands(self.states[match.feeds[0].slot]):
            return state
        for feed in match.feeds:
            feeder = self.states[feed.slot]
            if not feeder.is_settled:
                state.status = "waiting"
            elif (entry := self.arriving(feed)) is not None:
                state.entries.append(entry)
                state.forfeited |= feeder.forfeited & {entry}
        return state

    def _final_stands(self, final: MatchState) -> bool:
        """No replay is needed unless both finalists now have exactly one loss."""
        if not final.is_settled:
            return False
        unbeaten = self.arriving(final.match.feeds[0])
        return bool(final.forfeited) or final.exits[1:] != [unbeaten]

    def _follow_bye_swaps(self, states: list[MatchState]) -> None:
        """A bye that staff gave to someone else stays theirs if that table is later voided."""
        recorded = set(self.stage.rounds[0].byes) if self.stage.rounds else set()
        gained = [
            (state, seat)
            for state in states
            if len(state.entries) > 1
            for seat, entry in enumerate(state.entries)
            if entry in recorded
        ]
        lost = [s for s in states if len(s.entries) == 1 and s.entries[0] not in recorded]
        for state, seat in gained:
            if not lost:
                break
            table = self._tables.get(state.match.slot)
            bye = next((s for s in lost if table and s.entries[0] in table.entries), lost[0])
            lost.remove(bye)
            state.entries[seat], bye.entries[0] = bye.entries[0], state.entries[seat]

    def _follow_tables(self, states: list[MatchState]) -> None:
        """Whoever lost a seat in a swap takes the place of the one who got it."""
        tables = [(s, self._tables[s.match.slot]) for s in states if s.match.slot in self._tables]
        seated = {entry: state for state, table in tables for entry in table.entries}
        forfeited = {entry for state in states for entry in state.forfeited}
        for state, table in tables:
            unseated = (entry for entry in state.entries if entry not in seated)
            state.left_out = sorted(unseated, key=lambda entry: not self.is_active(entry))
            state.table, state.entries = table, list(table.entries)
        for state in states:
            if not state.table and any(entry in seated for entry in state.entries):
                entries = []
                for entry in state.entries:
                    if entry not in seated:
                        entries.append(entry)
                    elif source := next((s for s in (seated[entry], *states) if s.left_out), None):
                        entries.append(source.left_out.pop(0))
                state.entries = entries
            state.forfeited = forfeited.intersection(state.entries)

    def _settle(self, state: MatchState, taken: set[int]) -> None:
        if state.table and state.table.outcome:
            state.status = "played"
            self._rank(state, state.table.outcome)
        elif state.table:
            state.status = "playing"
        elif state.status == "waiting":
            return
        elif len(state.entries) <= state.match.advance or state.forfeited >= set(state.entries):
            state.exits = list(state.entries)
            state.status = "bye" if state.going_on else "empty"
        else:
            state.pairing = self._pair(state, taken)

    def _rank(self, state: MatchState, outcome: Outcome) -> None:
        places: Mapping[int, int | None] = dict(zip(state.entries, outcome.places, strict=False))
        present = [entry for entry in state.entries if places.get(entry)]
        present.sort(key=lambda entry: (places[entry], self.seed[entry]))
        absent = sorted(set(state.entries) - set(present), key=self.seed.__getitem__)
        advance = state.match.advance
        state.exits = present + absent
        state.forfeited -= set(present)
        if len(present) < advance:
            state.forfeited |= set(absent)
        elif len(present) > advance and places[present[advance - 1]] == places[present[advance]]:
            level = [entry for entry in present if places[entry] == places[present[advance]]]
            state.notes.append(
                say(
                    "level_at_the_cut",
                    "%(level)s finished level. The higher seed goes on: %(through)s.",
                    level=names(level),
                    through=names([entry for entry in present[:advance] if entry in level]),
                )
            )

    def _pair(self, state: MatchState, taken: set[int]) -> Pairing:
        slot, entries = state.match.slot, tuple(state.entries)
        gone = tuple(e for e in entries if e in state.forfeited or not self.is_active(e))
        present = [entry for entry in entries if entry not in gone]
        if not gone:
            return Pairing(entries, slot, self._spare_ticket(state))
        if len(present) > state.match.advance:
            short = max(0, self.stage.rules.game.table_sizes[0] - len(present))
            reserves = self._reserves(state, taken)[:short]
            if len(reserves) == short:
                if reserves:
                    text = say(
                        "reserve_called",
                        "A table would be too small to play, so the next best from the round "
                        "before fill it: %(entries)s.",
                        entries=names(reserves),
                    )
                    state.notes.append(text)
                taken.update(reserves)
                return Pairing((*present, *reserves), slot)
        state.notes.append(
            say("bracket_walkover", "No longer playing, so a walkover: %(gone)s.", gone=names(gone))
        )
        return Pairing(entries, slot, gone)

    def _spare_ticket(self, state: MatchState) -> tuple[int, ...]:
        """The lower seed, when one person's tickets meet."""
        if len(state.entries) != 2:
            return ()
        higher, lower = sorted(state.entries, key=self.seed.__getitem__)
        if self.entrants[higher].people.isdisjoint(self.entrants[lower].people):
            return ()
        state.notes.append(
            say(
                "own_tickets_meet",
                "%(higher)s and %(lower)s belong to one person, so the first goes on unplayed.",
                higher=Ref("entry", higher),
                lower=Ref("entry", lower),
            )
        )
        return (lower,)

    def _reserves(self, state: MatchState, taken: set[int]) -> list[int]:
        """Those who just missed out at the tables that feed this one, best first."""
        feeders = [self.states[slot] for slot in {feed.slot for feed in state.match.feeds}]
        missed = [
            (position, self.seed[entry], entry)
            for feeder in feeders
            if feeder.table and feeder.table.outcome
            for position, entry in enumerate(feeder.exits)
            if entry not in taken
            and self.is_active(entry)
            and feeder.table.outcome.places[feeder.entries.index(entry)]
        ]
        return [entry for *_, entry in sorted(missed)]


def names(entries: Sequence[int]) -> list[Ref]:
    return [Ref("entry", entry) for entry in entries]
