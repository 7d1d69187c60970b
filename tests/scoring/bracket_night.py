"""Plays a bracket the way the services do, without a database."""

from dataclasses import replace
from itertools import count
from json import dumps, loads

from games.rules import resolve_rules
from scoring.outcome import Outcome, places_by, walkover
from scoring.records import Entrant, Round, Stage, Table


class Night:
    """Entries are numbered from 1 in seeding order. `people` gives each one's holder."""

    def __init__(self, format, size=0, game="points", people=None, **options):
        people = people or range(1, size + 1)
        rules = resolve_rules(game)
        entrants = tuple(Entrant(n, frozenset({person})) for n, person in enumerate(people, 1))
        self.format = format
        self.stage = Stage(format.key, rules, format.resolve_options(rules.game, options), entrants)
        self.ids = count(1)

    @property
    def tables(self):
        return [table for each in self.stage.rounds for table in each.tables]

    @property
    def open_tables(self):
        return [table for table in self.tables if not table.outcome]

    def table_of(self, entry):
        return next(table for table in reversed(self.tables) if entry in table.entries)

    def save(self, index, pairings, byes=(), plan=None):
        rounds = list(self.stage.rounds)
        if index == len(rounds):
            rounds.append(Round(index + 1, plan=loads(dumps(plan))))
        tables = tuple(map(self._table, pairings))
        old = rounds[index]
        rounds[index] = replace(old, tables=old.tables + tables, byes=old.byes + tuple(byes))
        self.stage = replace(self.stage, rounds=tuple(rounds))

    def _table(self, pairing):
        absent = frozenset(map(pairing.entries.index, pairing.absent))
        outcome = walkover(len(pairing.entries), absent) if absent else None
        return Table(next(self.ids), pairing.entries, outcome, pairing.slot)

    def draw(self, typed=None):
        index = self.format.next_round_index(self.stage)
        draw = self.format.accept(self.stage, typed) if typed else self.format.draw(self.stage)
        self.save(index, draw.tables, draw.byes, draw.plan)
        return draw

    def admit(self, person):
        entry = len(self.stage.entrants) + 1
        entrants = (*self.stage.entrants, Entrant(entry, frozenset({person})))
        draw = self.format.admit(replace(self.stage, entrants=entrants), entry)
        first = replace(self.stage.rounds[0], byes=draw.byes, plan=draw.plan)
        self.stage = replace(self.stage, entrants=entrants, rounds=(first, *self.stage.rounds[1:]))
        slots = {table.slot for table in first.tables}
        self.save(0, [pairing for pairing in draw.tables if pairing.slot not in slots])
        return entry

    def change(self, edit):
        """Replace every table by what `edit` makes of it; `None` voids it."""
        rounds = tuple(
            replace(each, tables=tuple(filter(None, map(edit, each.tables))))
            for each in self.stage.rounds
        )
        self.stage = replace(self.stage, rounds=rounds)

    def record(self, outcomes):
        self.change(lambda t: replace(t, outcome=outcomes[t.id]) if t.id in outcomes else t)

    def win(self, entry):
        table = self.table_of(entry)
        self.record({table.id: won_by(table, entry)})

    def play(self, merit=lambda entry: -entry):
        self.record(
            {t.id: Outcome(places_by([merit(e) for e in t.entries])) for t in self.open_tables}
        )

    def finish(self, merit=lambda entry: -entry):
        self.play(merit)
        while not self.format.is_over(self.stage):
            self.draw()
            self.play(merit)
        return self.ranks

    def void(self, *ids):
        self.change(lambda table: None if table.id in ids else table)

    def swap(self, one, other):
        def swapped(entries):
            return tuple({one: other, other: one}.get(entry, entry) for entry in entries)

        *earlier, last = self.stage.rounds
        tables = tuple(replace(table, entries=swapped(table.entries)) for table in last.tables)
        last = replace(last, tables=tables, byes=swapped(last.byes))
        self.stage = replace(self.stage, rounds=(*earlier, last))

    def withdraw(self, entry):
        entrants = (replace(e, withdrawn=True) if e.id == entry else e for e in self.stage.entrants)
        self.stage = replace(self.stage, entrants=tuple(entrants))

    @property
    def ranks(self):
        progress = self.format.progress(self.stage)
        order = sorted(progress.values(), reverse=True)
        return [order.index(progress[entrant.id]) + 1 for entrant in self.stage.entrants]


def won_by(table, winner):
    return Outcome(places_by([entry == winner for entry in table.entries]))


def seats(draw):
    return [table.entries for table in draw.tables]
