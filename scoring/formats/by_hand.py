"""What staff do to a draw themselves: typing one in, swapping, adding and fixing tables."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from games.base import Game
from games.checks import check_team_size
from games.errors import Conflict, Refusal
from games.messages import Message, Ref, say
from scoring.formats.base import Draw, Format, Pairing
from scoring.records import Stage, Table
from scoring.sides import Lineup, sides_in


def check_lineup(format_: Format, game: Game, lineup: Lineup, players: Mapping[int, int]) -> None:
    """Refuses sides that the game or the format cannot seat. `players` counts each entry's."""
    sides = sides_in(lineup)
    if format_.side_size > 1 and any(len(side) != format_.side_size for side in sides):
        message = say(
            "side_size", "In this format every side has %(size)s players.", size=format_.side_size
        )
        raise Refusal(message)
    if format_.takes_challenges and len(sides) != 2:
        raise Refusal(say("challenge_of_two", "A challenge has one challenger and one defender."))
    game.check_sides(len(sides))
    for side in sides:
        if not side:
            raise Refusal(say("empty_side", "Every side needs at least one entry."))
        if len(side) > format_.side_size and not format_.shares_sides:
            raise Refusal(say("no_shared_sides", "In this format each entry is a side of its own."))
        size = sum(players[entry] for entry in side)
        if size not in game.team_sizes:
            message = say(
                "players_on_side",
                "Players on a side in %(game)s: %(sizes)s. Change the side of %(entries)s.",
                game=game.name,
                sizes="–".join(map(str, sorted({min(game.team_sizes), max(game.team_sizes)}))),
                entries=[Ref("entry", entry) for entry in side],
            )
            raise Refusal(message)
        check_team_size(game, size, len(sides))


def into_sides(entries: Sequence[int], size: int, players: Mapping[int, int]) -> list[list[int]]:
    """Each side takes the next entries until it has `size` players, or more."""
    sides: list[list[int]] = []
    missing = 0
    for entry in entries:
        if missing <= 0:
            sides.append([])
            missing = size
        sides[-1].append(entry)
        missing -= players.get(entry, 1)
    if missing > 0:
        message = say(
            "side_incomplete",
            "These players do not make sides of %(size)s. Pick more or fewer.",
            size=size,
        )
        raise Refusal(message, "entries")
    return sides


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

    tables = tuple(replace(_as_drawn(each), entries=swap(each.entries)) for each in round_.tables)
    return Draw(tables, still_in(round_.byes), still_in(round_.rested), swap(round_.absent))


def with_table_added(stage: Stage, lineup: Lineup) -> Draw:
    """The last round, with a table for entries that sat it out or came after its draw."""
    round_, added = stage.rounds[-1], Pairing.of(lineup)
    entries = added.entries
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

    tables = (*map(_as_drawn, round_.tables), added)
    return Draw(tables, others(round_.byes), others(round_.rested), others(round_.absent))


def _as_drawn(table: Table) -> Pairing:
    return Pairing(table.entries, table.slot, side_of=table.side_of)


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
