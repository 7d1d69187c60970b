"""Where the headings and the names are in a list of members."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from games.errors import Refusal
from games.messages import say, term
from leagues.transfer.spreadsheets import evidence, headings
from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.grid import Grid, Row
from leagues.transfer.spreadsheets.headings import Topic
from leagues.transfer.spreadsheets.judging import MOST_OFFERED, answer_for, ask_about_columns
from leagues.transfer.spreadsheets.layout import (
    CLEAR,
    MOST_COMPARED,
    SLIGHT,
    STRONG,
    Reading,
    Roles,
    give,
    is_name_part,
    weigh,
)
from leagues.transfer.spreadsheets.players import read_members
from leagues.transfer.spreadsheets.questions import ROWS_SHOWN, Alternative, Question
from leagues.transfer.spreadsheets.table import (
    ROWS_SEARCHED_FOR_HEADINGS,
    Column,
    Kind,
    Table,
    chosen_header,
    cut_table,
    kind_of,
    quoted,
    rows_set_aside,
)

NAME_HEADINGS = (
    headings.PEOPLE
    | headings.FIRST_NAMES
    | headings.SURNAMES
    | {"fullname", "playername", "membername", "teljesnev", "jatekosneve", "members", "tagok"}
    | {"namen", "mitglieder", "nevek", "participants", "soci", "membres", "socios", "leden"}
)


def judge_members(grid: Grid, choices: Choices) -> tuple[Table, Reading]:
    if choices.header_row is None:
        header, sure = _find_header(grid.rows[:ROWS_SEARCHED_FOR_HEADINGS])
    else:
        header, sure = chosen_header(grid, choices.header_row), True
    table = _cut(grid, header, choices)
    readings = _readings(table, choices)
    best = readings[0]
    if header and not sure:
        table.question = _ask_about_header(grid, header, choices)
    elif best.doubtful or (readings[1:] and best.weight - readings[1].weight < CLEAR):
        rivals = readings[:MOST_OFFERED]
        alternatives = [
            Alternative(
                say("reading", "Names in %(names)s", names=_name_labels(each.roles)),
                answer_for(each, rivals),
                first_members(table, each.roles, choices),
            )
            for each in rivals
        ]
        table.question = ask_about_columns(rivals, alternatives)
    return table, best


def first_members(table: Table, roles: Roles, choices: Choices) -> list[str]:
    start = replace(table, rows=table.rows[:ROWS_SHOWN], question=None)
    with suppress(Refusal):
        return [member.name for member in read_members(start, roles, choices).members]
    return []


def _name_labels(roles: Roles) -> list[str]:
    return [column.label for column, role in roles.items() if role is Role.NAME]


def _find_header(rows: list[Row]) -> tuple[Row | None, bool]:
    """The row of headings, or of a title, and whether it surely is one."""
    if headed := [row for row in rows if any(_joined(c) in NAME_HEADINGS for c in row.cells)]:
        return max(headed, key=lambda row: len(row.filled)), True
    # Titles are narrower than the list below them.
    widest = sorted(len(row.filled) for row in rows)[len(rows) // 2]
    at = next(at for at, row in enumerate(rows) if len(row.filled) >= min(widest, 2))
    first, below = rows[at], rows[at + 1 :]
    if sum(map(_is_heading, first.cells)) > 1:
        return first, True
    columns = [
        (cell, cells)
        for index, cell in enumerate(first.cells)
        if cell and (cells := [row[index] for row in below if row[index]])
    ]
    worded = [(cell, cells) for cell, cells in columns if not _is_datum(cell)]
    if any(evidence.mostly(map(_is_datum, cells)) for _, cells in worded):
        return first, True
    is_member = len(worded) < len(columns) or any(cell in cells for cell, cells in columns)
    is_member = is_member or any(_is_whole_name(cell, cells) for cell, cells in columns)
    says_name = len(columns) > 1 and any(headings.topic(c) is Topic.NAME for c, _ in columns)
    if not is_member and (says_name or any(_is_unlike(cell, cells) for cell, cells in columns)):
        return first, False
    # A lone cell above the list is a title, or a member of whom nothing else is known.
    above = rows[at - 1] if at else None
    is_title = above and _is_unlike(above.filled[0], [row[0] for row in rows[at:]])
    return (above, False) if is_title else (None, True)


def _is_datum(cell: str) -> bool:
    """A number, a date, a yes or no, an address or a telephone number."""
    return kind_of(cell) is not Kind.TEXT or bool(re.search(r"@|\d\d\d", cell))


def _is_whole_name(cell: str, below: Sequence[str]) -> bool:
    looks_so = " " in cell and cell.istitle() and headings.topic(cell) is Topic.UNKNOWN
    return looks_so and evidence.mostly(" " in other for other in below)


def _is_unlike(cell: str, below: Sequence[str]) -> bool:
    def shape(text: str) -> tuple[bool, ...]:
        return " " in text, text.islower(), text.isupper(), bool(re.search(r"[\d_:]", text))

    def differs(feature: int) -> bool:
        return all(shape(other)[feature] != shape(cell)[feature] for other in below)

    # Where a few values keep coming up, a member's would be one of them.
    is_new_value = len(below) > 2 and len(set(below)) * 3 <= len(below) * 2
    one_word = " " not in cell and len(below) > 1 and evidence.mostly(" " in c for c in below)
    return is_new_value or one_word or (len(below) > 1 and any(map(differs, (1, 2, 3))))


def _ask_about_header(grid: Grid, header: Row, choices: Choices) -> Question:
    def alternative(label: str, row: Row | None) -> Alternative:
        table = _cut(grid, row, choices)
        members = first_members(table, _readings(table, choices)[0].roles, choices)
        return Alternative(labels[label], {"header_row": row.number if row else 0}, members)

    labels = {"heading": term("It is a heading"), "member": term("It is a player")}
    message = say(
        "unclear_header",
        "Row %(row)s has “%(value)s”. Is that a heading, or a player?",
        row=header.number,
        value=quoted(", ".join(header.filled)),
    )
    return Question(
        message, "header_row", [alternative("heading", header), alternative("member", None)]
    )


def _cut(grid: Grid, header: Row | None, choices: Choices) -> Table:
    rows, skipped = [], []
    for row in (row for row in grid.rows if row is not header):
        above = header and (row.number < header.number or row.cells == header.cells)
        total = headings.labels_a_total(row.filled[0]) and row.number not in choices.keep_rows
        # A line of dashes or a fence of backticks holds no name.
        ruled = not any(map(str.isalnum, "".join(row.cells)))
        if above or total or ruled or row.number in choices.skip_rows:
            skipped.append(row.number)
        elif (
            header
            and header.width == 1
            and grid.delimiter == ","
            and _joined(header[0]) in NAME_HEADINGS
        ):
            # Under one heading, a comma is part of the name.
            rows.append(Row(row.number, [", ".join(row.filled)]))
        else:
            rows.append(row)
    return cut_table(grid, header, rows, [rows_set_aside(skipped)] if skipped else [])


def _readings(table: Table, choices: Choices) -> list[Reading]:
    """The best first, and never empty."""
    chosen = table.chosen_roles(choices)
    categories = [c for c in table.columns if _joined(c.heading) in headings.CATEGORIES]
    rest = give(Role.IGNORE, table.columns) | give(Role.CATEGORY, categories)
    free = [column for column in table.columns if column not in chosen and column not in categories]
    found = [] if Role.NAME in chosen.values() else list(_name_columns(free[:MOST_COMPARED]))
    whole = [replace(each, roles=rest | each.roles | chosen) for each in found or [Reading({}, 0)]]
    return sorted(whole, key=lambda each: -each.weight)


def _name_columns(columns: list[Column]) -> Iterator[Reading]:
    headed = [column for column in columns if _joined(column.heading) in NAME_HEADINGS]
    headed.sort(key=lambda column: column.kind is Kind.NUMBER)
    if parts := [column for column in headed if is_name_part(column)]:
        headed = parts if len(parts) > 1 else headed[:2]
    else:
        headed = headed[:1]
    if headed:
        yield Reading(give(Role.NAME, headed), STRONG * (1 + 2 * _is_distinct(headed[0])))
        return
    topics = (Topic.UNKNOWN, Topic.NAME, Topic.TEAM)
    texts = [c for c in columns if c.kind is Kind.TEXT and c.topic in topics and c.is_dense]
    texts = [c for c in texts if not evidence.mostly("@" in n for n in c.names if n)] or texts
    for column in texts:
        weight = weigh(
            (CLEAR, _is_distinct(column)),
            (CLEAR, column.topic is Topic.NAME),
            (CLEAR, evidence.mostly((" " in name for name in column.names if name), share=0.6)),
            (SLIGHT, column is texts[0]),
            (-STRONG, evidence.mostly((any(map(str.isdigit, n)) for n in column.names), share=0.5)),
        )
        repeats = not _is_distinct(column) and (len(column.rows) > 3 or len(columns) > 1)
        yield Reading({column: Role.NAME}, weight, repeats)
    for first, last in pairwise(texts):
        if _holds_single_words(first) and _holds_single_words(last):
            # Without headings, two columns of single words at the start are a whole name.
            plain = not first.heading and first is texts[0] and _is_distinct(first)
            plain = plain and len(last.values) * 3 > len(last.rows) * 2
            yield Reading(give(Role.NAME, (first, last)), STRONG + CLEAR * plain)


def _is_distinct(column: Column) -> bool:
    return len(column.values) * 3 > column.values.total() * 2 or column.values.total() == 1


def _is_heading(cell: str) -> bool:
    is_one_word = len(headings.words(cell)) == 1
    return is_one_word and headings.topic(cell) in (Topic.OTHER, Topic.DATE, Topic.MATCH)


def _joined(heading: str) -> str:
    return "".join(headings.words(heading))


def _holds_single_words(column: Column) -> bool:
    """Given names or family names, as opposed to whole names or addresses."""
    words = (re.fullmatch(r"[^\W\d_]+(?:-[^\W\d_]+)?", name) for name in column.names if name)
    return evidence.mostly(map(bool, words), share=0.67)
