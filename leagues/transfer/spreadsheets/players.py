"""A list of members."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from games.errors import Refusal
from games.messages import Message, say, say_count
from leagues.core.names import clean_name, name_key
from leagues.transfer.spreadsheets import headings
from leagues.transfer.spreadsheets.cells import Names
from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.grid import Grid, Row
from leagues.transfer.spreadsheets.headings import Topic
from leagues.transfer.spreadsheets.layout import Roles, is_name_part
from leagues.transfer.spreadsheets.table import (
    ROWS_SEARCHED_FOR_HEADINGS,
    Column,
    Kind,
    Table,
    chosen_header,
    cut_table,
    rows_set_aside,
    some,
)

NAME_HEADINGS = (
    headings.PEOPLE
    | headings.FIRST_NAMES
    | headings.SURNAMES
    | {"fullname", "playername", "membername", "teljesnev", "jatekosneve", "members", "tagok"}
)


@dataclass(frozen=True)
class Member:
    row: int
    name: str
    categories: tuple[str, ...] = ()


@dataclass(frozen=True)
class Members:
    members: list[Member]
    notices: list[Message]


def full_name(row: Row, parts: Sequence[Column]) -> str:
    """Given name first, except under Hungarian headings, where the family name leads."""
    if len(parts) == 1:
        return row[parts[0].index]
    leading = headings.FIRST_NAMES - {"keresztnev", "utonev"} | {"vezeteknev", "csaladnev"}
    ordered = sorted(parts, key=lambda column: _joined(column.heading) not in leading)
    return " ".join(row[column.index] for column in ordered).strip()


def find_member_table(grid: Grid, choices: Choices) -> Table:
    if choices.header_row is None:
        start = grid.rows[:ROWS_SEARCHED_FOR_HEADINGS]
        headed = [row for row in start if any(_joined(c) in NAME_HEADINGS for c in row.cells)]
        headed = headed or [row for row in start[:1] if sum(map(_is_heading, row.cells)) > 1]
        header = max(headed, key=lambda row: len(row.filled), default=None)
    else:
        header = chosen_header(grid, choices.header_row)
    rows, skipped = [], []
    for row in (row for row in grid.rows if row is not header):
        above = header and (row.number < header.number or row.cells == header.cells)
        total = headings.labels_a_total(row.filled[0]) and row.number not in choices.keep_rows
        if above or total or row.number in choices.skip_rows:
            skipped.append(row.number)
        elif header and header.width == 1 and grid.delimiter == ",":
            # Under one heading, a comma is part of the name.
            rows.append(Row(row.number, [", ".join(row.filled)]))
        else:
            rows.append(row)
    return cut_table(grid, header, rows, [rows_set_aside(skipped)] if skipped else [])


def find_member_roles(table: Table, choices: Choices) -> Roles:
    chosen = table.chosen_roles(choices)
    names = [column for column in table.columns if _joined(column.heading) in NAME_HEADINGS]
    names.sort(key=lambda column: column.kind is Kind.NUMBER)
    parts = [column for column in names if is_name_part(column)]
    texts = [c for c in table.columns if c.kind is Kind.TEXT and c.topic is Topic.UNKNOWN]
    if Role.NAME in chosen.values():
        names = []
    elif parts:
        names = parts if len(parts) > 1 else names[:2]
    elif not names and len(texts) > 1 and all(map(_holds_single_words, texts[:2])):
        names = texts[:2]
    else:
        names = names[:1] or texts[:1]
    categories = [c for c in table.columns if _joined(c.heading) in headings.CATEGORIES]
    roles = dict.fromkeys(table.columns, Role.IGNORE) | dict.fromkeys(names, Role.NAME)
    return roles | dict.fromkeys(categories, Role.CATEGORY) | chosen


def read_members(table: Table, roles: Roles, choices: Choices) -> Members:
    """A name listed twice is one member: a list cannot tell a namesake from a slip."""
    parts = [column for column, role in roles.items() if role is Role.NAME]
    labels = [column for column, role in roles.items() if role is Role.CATEGORY]
    if not parts or not table.rows:
        raise Refusal(say("no_names", "No column of names was found in the sheet."), "columns")
    names = Names(Counter(full_name(row, parts) for row in table.rows), choices)
    members: dict[str, Member] = {}
    repeated = []
    for row in table.rows:
        listed = (part.strip() for c in labels for part in re.split("[,;]", row[c.index]))
        categories = tuple(
            {name_key(each): each for each in map(clean_name, listed) if each}.values()
        )
        for name in names.read(full_name(row, parts), parts[0], row):
            if name in members:
                repeated.append(name)
            members.setdefault(name, Member(row.number, name, categories))
    notices = list(table.notices)
    if repeated:
        notices.append(
            say_count(
                "names_repeated",
                "This name is listed again and was taken once: %(names)s. Add a namesake by hand.",
                "These names are listed again and were taken once: %(names)s. "
                "Add namesakes by hand.",
                len(repeated),
                names=some(repeated),
            )
        )
    return Members(list(members.values()), notices)


def _is_heading(cell: str) -> bool:
    is_one_word = len(headings.words(cell)) == 1
    return is_one_word and headings.topic(cell) in (Topic.OTHER, Topic.DATE, Topic.MATCH)


def _joined(heading: str) -> str:
    return "".join(headings.words(heading))


def _holds_single_words(column: Column) -> bool:
    """Given names or family names: mostly one word, mostly different, and no addresses."""
    single = sum(bool(re.fullmatch(r"[^\W\d_]+(?:-[^\W\d_]+)?", cell)) for cell in column.values)
    return single * 3 > len(column.rows) * 2
