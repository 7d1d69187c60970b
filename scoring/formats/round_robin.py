"""Round robin: everyone meets everyone else in their group."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import Any

from games.base import Game
from games.errors import Conflict, Refusal
from games.fields import Field, Whole
from games.messages import Message, Ref, say, say_count, term
from games.rules import Rules
from scoring.formats.base import MOST_ROUNDS, Draw, Format, Pairing
from scoring.formats.overview import field_in_words, too_few_yet
from scoring.pairing import history
from scoring.pairing.circle import Pair, catch_up, circle_round, ring_from
from scoring.pairing.first_seats import FirstSeats
from scoring.records import PointsScheme, Round, Stage
from scoring.table_sizes import share_out


class RoundRobin(Format):
    key = "round_robin"
    name = term("Round robin")
    summary = term("Everyone meets everyone, in one league or in groups.")
    meets_everyone = True
    changeable_options = ("cycles",)
    default_ranking = ("points", "head_to_head", "difference")

    def suits(self, game: Game) -> bool:
        return 2 in game.table_sizes

    def options(self, game: Game) -> tuple[Field, ...]:
        return (
            Whole("cycles", term("Times each pair meets"), 1, 20, default=1),
            Whole("groups", term("Groups"), 1, 500, default=1),
        )

    def describe(self, rules: Rules, options: Mapping[str, Any], entries: int) -> list[Message]:
        if entries < 2:
            return [too_few_yet()]
        sizes = share_out(entries, min(options["groups"], entries // 2))
        rounds = _rounds_for(sizes[0], options["cycles"])
        if rounds > MOST_ROUNDS:
            return [_too_long(rounds)]
        byes = sum(size % 2 for size in sizes)
        words = field_in_words(entries, (2,) * ((entries - byes) // 2), byes, rounds)
        if len(sizes) > 1:
            words.append(
                say(
                    "round_robin_groups",
                    "They play in %(groups)s groups of %(size)s.",
                    groups=len(sizes),
                    size="–".join(map(str, sorted(set(sizes)))),
                )
            )
        meeting = say_count(
            "round_robin_plan",
            "Each entry meets each of its opponents %(count)s time.",
            "Each entry meets each of its opponents %(count)s times.",
            options["cycles"],
        )
        once = say("round_robin_once", "Each entry meets each of its opponents once.")
        return [*words, once if options["cycles"] == 1 else meeting]

    def draw(self, stage: Stage) -> Draw:
        league = _League(stage)
        league.require_matches_left()
        ready = {entrant.id for entrant in stage.active if not entrant.resting}
        random = Random(stage.seed)
        tables = [
            table
            for members in league.members.values()
            for table in league.in_seat_order(members, league.next_round(members, ready, random))
        ]
        if not tables:
            raise history.too_few(2)
        seated = {entry for table in tables for entry in table}
        return Draw(
            tuple(Pairing(table) for table in tables),
            # Whoever sits a round out plays the match later, so it is a bye like any other wait.
            tuple(entrant.id for entrant in stage.active if entrant.id not in seated),
            warnings=tuple(league.warnings()),
            plan=league.plan(),
        )

    def accept(self, stage: Stage, draw: Draw) -> Draw:
        league = _League(stage)
        league.require_matches_left()
        league.check_tables(draw)
        warnings = league.friendly_warnings(draw, league.met)
        plan = league.plan() | ({"has_friendlies": True} if warnings else {})
        byes = draw.byes + draw.rested
        return replace(draw, byes=byes, rested=(), warnings=warnings, plan=plan)

    def accept_swap(self, stage: Stage, swapped: Draw, moved: set[int]) -> Draw:
        league, last = _League(stage), stage.rounds[-1]
        earlier = league.met - Counter(frozenset(each.entries) for each in last.tables)
        changed = Draw(tuple(each for each in swapped.tables if moved.intersection(each.entries)))
        league.check_tables(changed)
        if rematches := league.friendly_warnings(changed, earlier):
            message = say(
                "no_match_owed",
                "%(one)s and %(other)s have no match left against each other. "
                "Choose other opponents.",
                **rematches[0].params,
            )
            raise Refusal(message, "tables")
        if _has_friendlies(last):
            others = (each for each in swapped.warnings if each.code != "friendly")
            warnings = (*others, *league.friendly_warnings(swapped, earlier))
            swapped = replace(swapped, warnings=warnings)
        # A latecomer who has no place in this round has not joined a group yet.
        joined = {*swapped.entries, *_groups_on_record(stage)}
        return replace(swapped, plan=(last.plan or {}) | league.plan(joined))

    def with_turnout(self, draw: Draw, rested: Sequence[int], absent: Sequence[int]) -> Draw:
        named = super().with_turnout(draw, rested, absent)
        return replace(named, plan=draw.plan | {"by_turnout": True})

    def as_it_counts(self, stage: Stage) -> Stage:
        """Whoever was away plays the match later, so it is a wait like any other.

        Otherwise being away in the round of one's own bye would forfeit that bye.
        """
        if not any(map(_is_by_turnout, stage.rounds)):
            return stage
        came = {e for round_ in stage.rounds for table in round_.tables for e in table.entries}

        def waiting(round_: Round) -> Round:
            away = (*round_.rested, *round_.absent)
            byes = (*round_.byes, *(entry for entry in away if entry in came))
            absent = tuple(entry for entry in away if entry not in came)
            return replace(round_, byes=byes, rested=(), absent=absent)

        rounds = (waiting(each) if _is_by_turnout(each) else each for each in stage.rounds)
        return replace(stage, rounds=tuple(rounds))

    def describe_rounds_out(self, scheme: PointsScheme) -> list[Message]:
        return [say("rule_made_up_later", "Whoever misses a round plays that match later.")]

    def is_over(self, stage: Stage) -> bool:
        if not stage.rounds or not history.all_results_in(stage):
            return False
        return not _League(stage).has_matches_left()

    def has_another_round(self, stage: Stage) -> bool:
        return self.has_round_planned(stage)

    def has_round_planned(self, stage: Stage) -> bool:
        return _League(stage).has_matches_left()

    def groups(self, stage: Stage) -> Mapping[int, int]:
        if stage.options["groups"] == 1:
            return {}
        group_of = _assign_groups(stage)
        return {entrant.id: group_of.get(entrant.id, 1) for entrant in stage.entrants}

    def paid_byes(self, stage: Stage) -> Mapping[int, int]:
        """One a cycle in an odd group, and one for each match that a withdrawal cancelled.

        Any other wait, such as for a late entry to catch up, would favour those who wait most.
        """
        league = _League(stage)
        first_plan = stage.rounds[0].plan if stage.rounds else None
        on_time = set(first_plan["entries"] if first_plan else league.group_of)
        paid = {}
        for members in league.members.values():
            scheduled = league.cycles * (len(members) % 2) * on_time.issuperset(members)
            gone = [entry for entry in members if entry not in league.active]
            for entry in members:
                cancelled = [frozenset((entry, other)) for other in gone if other != entry]
                paid[entry] = scheduled + sum(map(league.owed, cancelled))
        return paid

    def friendlies(self, stage: Stage) -> list[int]:
        if not any(map(_has_friendlies, stage.rounds)):
            return []
        met: Counter[Pair] = Counter()
        found = []
        for round_ in stage.rounds:
            for table in round_.tables:
                met[pair := frozenset(table.entries)] += 1
                if met[pair] > stage.options["cycles"] and _has_friendlies(round_):
                    found.append(table.id)
        return found


def _has_friendlies(round_: Round) -> bool:
    """Rounds from release 1.0 have none, and keep their figures."""
    return bool(round_.plan and round_.plan.get("has_friendlies"))


def _is_by_turnout(round_: Round) -> bool:
    return bool(round_.plan and round_.plan.get("by_turnout"))


def _rounds_for(size: int, cycles: int) -> int:
    return (size - 1 + size % 2) * cycles


def _too_long(rounds: int) -> Message:
    return say(
        "round_robin_too_long",
        "This would take %(rounds)s rounds, and the limit is %(most)s. "
        "Play in more groups, or choose Swiss.",
        rounds=rounds,
        most=MOST_ROUNDS,
    )


def _groups_on_record(stage: Stage) -> dict[int, int]:
    plan = next((round_.plan for round_ in reversed(stage.rounds) if round_.plan), None)
    stored = dict(zip(plan["entries"], plan["groups"], strict=True)) if plan else {}
    known = {entrant.id for entrant in stage.entrants}
    return {entry: group for entry, group in stored.items() if entry in known}


def _assign_groups(stage: Stage) -> dict[int, int]:
    """Seeds snake through the groups. Once play has begun, a newcomer joins the smallest."""
    group_of = _groups_on_record(stage)
    if not group_of:
        count = max(min(stage.options["groups"], len(stage.active) // 2), 1)
        snake = [*range(1, count + 1), *range(count, 0, -1)]
        return {entrant.id: snake[seed % len(snake)] for seed, entrant in enumerate(stage.active)}
    sizes = Counter(group_of.values())
    for entrant in stage.active:
        if entrant.id not in group_of:
            group_of[entrant.id] = min(sorted(sizes), key=lambda group: sizes[group], default=1)
            sizes[group_of[entrant.id]] += 1
    return group_of


class _League:
    """The groups of a stage and the matches they still owe."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.cycles: int = stage.options["cycles"]
        self.active = {entrant.id for entrant in stage.active}
        self.group_of = _assign_groups(stage)
        self.members: dict[int, list[int]] = defaultdict(list)
        for entry, group in sorted(self.group_of.items(), key=lambda item: item[1]):
            self.members[group].append(entry)
        tables = [table.entries for round_ in stage.rounds for table in round_.tables]
        self.met = Counter(map(frozenset, tables))
        self.first_seating: dict[Pair, tuple[int, ...]] = {}
        for table in tables:
            self.first_seating.setdefault(frozenset(table), table)
        self.last_seating = {frozenset(table): table for table in tables}

    def plan(self, only: set[int] | None = None) -> dict[str, Any]:
        entries = [entry for entry in self.group_of if only is None or entry in only]
        return {"entries": entries, "groups": [self.group_of[entry] for entry in entries]}

    def check_tables(self, draw: Draw) -> None:
        history.require_tables_of_two(draw)
        for one, other in (pairing.entries for pairing in draw.tables):
            named = {"one": Ref("entry", one), "other": Ref("entry", other)}
            if self.group_of.get(one) != self.group_of.get(other):
                message = say(
                    "different_groups", "%(one)s and %(other)s are in different groups.", **named
                )
                raise Refusal(message, "tables")

    def friendly_warnings(self, draw: Draw, met: Counter[Pair]) -> tuple[Message, ...]:
        """One for each match that the league does not owe, whose points would be a gift."""
        return tuple(
            say(
                "friendly",
                "%(one)s and %(other)s have no match left against each other, so this rematch "
                "does not count in the standings.",
                one=Ref("entry", one),
                other=Ref("entry", other),
            )
            for one, other in (pairing.entries for pairing in draw.tables)
            if met[frozenset((one, other))] >= self.cycles
        )

    def owed(self, pair: Pair) -> int:
        return max(self.cycles - self.met[pair], 0)

    def has_matches_left(self) -> bool:
        return any(
            self.owed(frozenset(pair))
            for members in self.members.values()
            for pair in combinations([entry for entry in members if entry in self.active], 2)
        )

    def require_matches_left(self) -> None:
        if not self.has_matches_left():
            raise history.all_drawn() if self.stage.rounds else history.too_few(2)
        rounds = _rounds_for(max(map(len, self.members.values())), self.cycles)
        if rounds > MOST_ROUNDS and not self.stage.rounds:
            raise Conflict(_too_long(rounds))

    def next_round(self, members: Sequence[int], ready: set[int], random: Random) -> list[Pair]:
        if len(members) < 2:
            return []
        own = set(members)
        played = [
            [table.entries for table in round_.tables if own.issuperset(table.entries)]
            for round_ in self.stage.rounds
        ]
        ring = ring_from(members, played[0] if played else [])
        on_schedule = len(played) < _rounds_for(len(members), self.cycles) and all(
            set(map(frozenset, tables)) <= set(circle_round(ring, index))
            for index, tables in enumerate(played)
        )
        if on_schedule:
            pairs = [p for p in circle_round(ring, len(played)) if p <= ready and self.owed(p)]
            if pairs:
                return pairs
        possible = map(frozenset, combinations([entry for entry in members if entry in ready], 2))
        return catch_up({pair: self.owed(pair) for pair in possible if self.owed(pair)}, random)

    def in_seat_order(self, members: Sequence[int], pairs: Sequence[Pair]) -> list[tuple[int, ...]]:
        """First meetings share out the first seat evenly, and a return match swaps seats."""
        own = set(members)
        unmet = [
            each
            for each in combinations(sorted(own & self.active), 2)
            if frozenset(each) not in self.met
        ]
        seats = FirstSeats(table for table in self.first_seating.values() if table[0] in own)
        now = {(min(pair), max(pair)) for pair in pairs}
        seated = seats.seat_ahead(
            [each for each in unmet if each in now], [each for each in unmet if each not in now]
        )
        chosen = {frozenset(table): table for table in seated}
        return [chosen.get(pair) or self.last_seating[pair][::-1] for pair in pairs]

    def warnings(self) -> list[Message]:
        if self.stage.rounds or len(self.members) == self.stage.options["groups"]:
            return []
        return [
            say_count(
                "fewer_groups",
                "There are only enough entries for %(count)s group.",
                "There are only enough entries for %(count)s groups.",
                len(self.members),
            )
        ]
