"""What staff do to a draw themselves: typing one in, swapping, adding and fixing tables."""

from collections.abc import Collection, Mapping, Sequence

from games.errors import Conflict, Refusal
from games.messages import Message, Ref, say
from scoring.formats.base import Draw, Pairing
from scoring.records import Stage


def check_names_those_due(draw: Draw, due: set[int]) -> None:
    if not draw.tables:
        raise Refusal(say("draw_needs_table", "Seat at least one table."), "tables")
    if extra := [Ref("entry", entry) for entry in draw.entries if entry not in due]:
        message = say("not_due", "Not playing in this round: %(entries)s.", entries=extra)
        raise Refusal(message, "tables")
    if left_out := [Ref("entry", entry) for entry in sorted(due - set(draw.entries))]:
        message = say("left_out", "Missing from the draw: %(entries)s.", entries=left_out)
        raise Refusal(message, "tables")


def with_places_swapped(stage: Stage, one: int, other: int) -> Draw:
    """The last round, once these two have traded places. A bye is not handed to a leaver."""
    round_, active = stage.rounds[-1], {entrant.id for entrant in stage.active}
    seated = {entry for table in round_.tables for entry in table.entries}
    for entry in {one, other} - seated - active:
        raise Refusal(say("entry_withdrawn", "%(entry)s has withdrawn.", entry=Ref("entry", entry)))

    def swap(entries: tuple[int, ...]) -> tuple[int, ...]:
        return tuple({one: other, other: one}.get(entry, entry) for entry in entries)

    def still_in(entries: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(entry for entry in swap(entries) if entry in entries or entry in active)

    tables = tuple(Pairing(swap(table.entries), table.slot) for table in round_.tables)
    return Draw(tables, still_in(round_.byes), still_in(round_.rested), swap(round_.absent))


def with_table_added(stage: Stage, entries: Sequence[int]) -> Draw:
    """The last round, with a table for entries that sat it out or came after its draw."""
    round_ = stage.rounds[-1]
    seated = {entry for table in round_.tables for entry in table.entries}
    known = {entrant.id for entrant in stage.entrants}
    if extra := [Ref("entry", entry) for entry in entries if entry not in known]:
        message = say("not_due", "Not playing in this round: %(entries)s.", entries=extra)
        raise Refusal(message, "entries")
    if twice := [Ref("entry", entry) for entry in entries if entry in seated]:
        message = say(
            "seated_in_round",
            "Already at a table in this round: %(entries)s. Swap places instead.",
            entries=twice,
        )
        raise Conflict(message, "entries")

    def others(out: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(entry for entry in out if entry not in entries)

    tables = (*(Pairing(each.entries, each.slot) for each in round_.tables), Pairing((*entries,)))
    return Draw(tables, others(round_.byes), others(round_.rested), others(round_.absent))


def fixed_numbers(
    pairings: Sequence[Pairing], wishes: Mapping[int, int | None], taken: Collection[int]
) -> tuple[list[int | None], list[Message]]:
    """The table that each pairing must have, if any, and the wishes that cannot be met."""
    numbers: list[int | None] = []
    given, clashes = set(taken), []
    for pairing in pairings:
        number = None
        for entry in () if pairing.absent else pairing.entries:
            wanted = wishes[entry]
            if wanted and number is None and wanted not in given:
                number = wanted
                given.add(wanted)
            elif wanted and wanted != number:
                clashes.append(
                    say(
                        "fixed_table_clash",
                        "%(entry)s could not stay at table %(table)s.",
                        entry=Ref("entry", entry),
                        table=wanted,
                    )
                )
        numbers.append(number)
    return numbers, clashes
