"""How a field divides into tables, and the options that steer it."""

from dataclasses import replace

from games.base import Game
from games.fields import Field, Flag, Whole
from games.messages import term


def split_field(
    count: int, size: int, allowed: range, prefer_sit_outs: bool = False
) -> tuple[tuple[int, ...], int]:
    """The tables' sizes, largest first, and how many sit out. No tables if too few have come."""
    tables, spare = divmod(count, size)
    if not spare or (tables and (size == 2 or prefer_sit_outs)):
        return (size,) * tables, spare
    largest = size + 1 if size + 1 in allowed else size
    if count <= tables * largest:
        return share_out(count, tables), 0
    if count // (tables + 1) in allowed:
        return share_out(count, tables + 1), 0
    return (largest,) * tables, count - tables * largest


def share_out(count: int, tables: int) -> tuple[int, ...]:
    each, spare = divmod(count, tables)
    return (each + 1,) * spare + (each,) * (tables - spare)


def table_size_field(game: Game) -> Field:
    return Whole(
        "table_size",
        term("Seats at a table"),
        game.table_sizes[0],
        game.table_sizes[-1],
        default=game.usual_table_size,
    )


def pairs_by_default_field(game: Game) -> Field:
    size = 2 if 2 in game.table_sizes else game.usual_table_size
    return replace(table_size_field(game), default=size)


def sit_outs_field() -> Field:
    return Flag(
        "sit_outs",
        term("Keep every table the same size"),
        help=term("Those left over take turns to sit out, instead of some tables changing size."),
        default=False,
    )
