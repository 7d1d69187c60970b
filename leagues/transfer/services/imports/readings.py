"""A sheet's reading in the form that a source keeps: it outlasts new rows and moved columns."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from leagues.models import Club, Source
from leagues.players.services.former_names import name_digest
from leagues.transfer.spreadsheets import choices as offered
from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.grid import Grid, Row
from leagues.transfer.spreadsheets.layout import Roles
from leagues.transfer.spreadsheets.table import (
    ROWS_SEARCHED_FOR_HEADINGS,
    Kind,
    Table,
    column_letter,
    kind_of,
)

YES_OR_NO = (True, False)
# The choices that hold for later rows too, with their values. `date` does not.
LASTING: Mapping[str, Collection[Any]] = {
    "delimiter": offered.DELIMITERS,
    "date_order": offered.DATE_ORDERS,
    "decimal_mark": offered.DECIMAL_MARKS,
    "multiply": range(2, max(offered.MULTIPLIERS) + 1),
    "blank_is_zero": YES_OR_NO,
    "running_totals": YES_OR_NO,
    "mirrored": YES_OR_NO,
    "bad_dates": offered.BAD_DATES,
    "lost_scores": offered.LOST_SCORES,
    "walkovers": offered.WALKOVERS,
    "split_teams": YES_OR_NO,
    "keep_teams": YES_OR_NO,
}
NOTHING = "-"
SAMPLED_AT_EACH_END = 10
SEARCHED_AT_EACH_END = 1000


def keep_reading(source: Source, table: Table, roles: Roles, choices: Choices) -> None:
    club, grid, header = source.club, table.grid, table.header
    chosen = table.chosen_roles(choices)
    source.settings = {name: getattr(choices, name) for name in (*LASTING, "encoding")}
    source.sheet = name_digest(club, grid.title) if grid.sheets else ""
    source.headings = " ".join(_headings(club, header)) if header else ""
    # A column that was set aside unasked may be an empty one, whose player has yet to play.
    source.roles = " ".join(
        roles[column] if column in chosen or roles[column] is not Role.IGNORE else NOTHING
        for column in table.columns
    )
    source.sample_rows = " ".join(_row_digests(club, table.rows, SAMPLED_AT_EACH_END))
    for name in ("skip_rows", "keep_rows"):
        numbers = getattr(choices, name)
        marks = _row_marks(club, grid) if numbers else ()
        setattr(source, name, " ".join(mark for number, mark in marks if number in numbers))


def settings_of(source: Source, allowed: Mapping[str, Collection[Any]]) -> dict[str, Any]:
    """A club file can hold anything, so only values that are on offer are taken."""
    kept = source.settings if isinstance(source.settings, dict) else {}
    return {
        name: value
        for name, value in kept.items()
        if isinstance(value, str | int) and value in allowed.get(name, ())
    }


def share_of_rows(source: Source, grid: Grid) -> float:
    """How much of the source's sample the grid still has."""
    sample = set(source.sample_rows.split())
    found = sample & _row_digests(source.club, grid.rows, SEARCHED_AT_EACH_END)
    return len(found) / len(sample) if sample else 0


def find_headings(source: Source, grid: Grid) -> tuple[Row | None, float]:
    """The row most like the source's headings, and the share of them that it has."""
    known = set(source.headings.split()) - {NOTHING}
    shares = [
        (row, len(known.intersection(_headings(source.club, row))) / len(known))
        for row in (grid.rows[:ROWS_SEARCHED_FOR_HEADINGS] if known else ())
    ]
    return max(shares, key=lambda each: each[1], default=(None, 0))


def recall_reading(source: Source, grid: Grid, given: Choices) -> Choices:
    """The source's reading, fitted to this grid. Whatever is `given` wins."""
    kept = settings_of(source, LASTING)
    kept.pop("delimiter", None)
    header, share = find_headings(source, grid)
    columns: dict[str, Role] = {}
    if given.header_row in (None, header.number if header else 0):
        if header and share >= 1 / 2:
            kept["header_row"] = header.number
            columns = _roles(source, source.headings.split(), _headings(source.club, header))
        elif source.roles and not source.headings:
            kept["header_row"] = 0
            columns = _roles(source, [], [])
    for name in ("skip_rows", "keep_rows"):
        if marks := set(getattr(source, name).split()):
            found = {number for number, mark in _row_marks(source.club, grid) if mark in marks}
            kept[name] = frozenset(found) - given.skip_rows - given.keep_rows
    unset = Choices(given.language)
    chosen = {name: value for name, value in vars(given).items() if value != getattr(unset, name)}
    rows = {n: kept[n] | getattr(given, n) for n in ("skip_rows", "keep_rows") if n in kept}
    kept |= chosen | rows | {"columns": columns | dict(given.columns)}
    return replace(unset, **kept)


def _headings(club: Club, row: Row) -> list[str]:
    return [name_digest(club, cell) if cell else NOTHING for cell in row.cells]


def _numbered(words: Sequence[str]) -> list[str]:
    """Equal words are told apart by how many came before."""
    seen: Counter[str] = Counter()
    numbered = []
    for word in words:
        seen[word] += 1
        numbered.append(f"{word}:{seen[word]}")
    return numbered


def _roles(source: Source, before: list[str], now: list[str]) -> dict[str, Role]:
    roles = source.roles.split()
    beyond = [NOTHING] * (len(roles) - len(before))
    role_of = dict(zip(_numbered(before + beyond), roles, strict=False))
    return {
        f"@{column_letter(index)}": Role(role_of[heading])
        for index, heading in enumerate(_numbered(now + beyond))
        if role_of.get(heading) in tuple(Role)
    }


def _row_digests(club: Club, rows: list[Row], at_each_end: int) -> set[str]:
    ends = rows[:at_each_end] + rows[at_each_end:][-at_each_end:]
    return {name_digest(club, "|".join(row.filled)) for row in ends}


def _row_marks(club: Club, grid: Grid) -> Iterator[tuple[int, str]]:
    """A row is known by its cells, or by its label alone, since a row of totals changes."""
    cells = Counter(cell for row in grid.rows for cell in row.filled)

    def known_by(row: Row) -> list[str]:
        words = [cell for cell in row.filled if kind_of(cell) is not Kind.NUMBER]
        is_label = len(words) == 1 and kind_of(words[0]) is Kind.TEXT and cells[words[0]] == 1
        return words if is_label and words[0] == row.filled[0] else row.filled

    marks = _numbered([name_digest(club, "|".join(known_by(row))) for row in grid.rows])
    return zip((row.number for row in grid.rows), marks, strict=True)
