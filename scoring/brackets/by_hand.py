"""Fitting a later round that was typed by hand into the bracket."""

from dataclasses import replace

from games.errors import Refusal
from games.messages import Ref, say
from scoring.brackets.state import Bracket, names
from scoring.formats.base import Draw, Pairing


def fit_into(bracket: Bracket, due: Draw, typed: Draw) -> Draw:
    """Staff may choose who meets whom, but not who is still in, who has a bye or a walkover."""
    walkovers = [pairing for pairing in due.tables if pairing.absent]
    open_tables = [pairing for pairing in due.tables if not pairing.absent]
    excused = {entry for pairing in walkovers for entry in pairing.entries}
    section = {
        entry: bracket.states[pairing.slot].match.section
        for pairing in open_tables
        for entry in pairing.entries
    }
    tables = []
    for table in typed.tables:
        if excused.issuperset(table.entries):
            continue
        for entry in table.entries:
            if entry not in section:
                message = say(
                    "not_due_to_play",
                    "%(entry)s has no match in this round of the bracket.",
                    entry=Ref("entry", entry),
                )
                raise Refusal(message, "tables")
        fitting = [
            pairing
            for pairing in open_tables
            if len(pairing.entries) == len(table.entries)
            and {section[entry] for entry in table.entries} == {section[pairing.entries[0]]}
        ]
        if not fitting:
            message = say(
                "no_such_match",
                "This round of the bracket has no match for %(entries)s.",
                entries=names(table.entries),
            )
            raise Refusal(message, "tables")
        nearest = max(fitting, key=lambda pairing: len({*pairing.entries} & {*table.entries}))
        open_tables.remove(nearest)
        tables.append(Pairing(table.entries, nearest.slot))
    if open_tables:
        seated = {entry for table in tables for entry in table.entries}
        message = say(
            "must_be_seated",
            "Give these a table, and record a walkover there for anyone missing: %(entries)s.",
            entries=names([entry for entry in section if entry not in seated]),
        )
        raise Refusal(message, "tables")
    return replace(due, tables=(*tables, *walkovers))
