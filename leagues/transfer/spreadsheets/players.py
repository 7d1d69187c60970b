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
from leagues.transfer.spreadsheets.grid import Row
from leagues.transfer.spreadsheets.layout import Roles
from leagues.transfer.spreadsheets.table import Column, Table, some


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
    ordered = sorted(parts, key=lambda column: _order(column.heading))
    return " ".join(row[column.index] for column in ordered).strip()


def _order(heading: str) -> int:
    word = "".join(headings.words(heading))
    order = (word in headings.SURNAMES) - (word in headings.FIRST_NAMES)
    return -order if word in ("keresztnev", "utonev", "vezeteknev", "csaladnev") else order


def read_members(table: Table, roles: Roles, choices: Choices) -> Members:
    """A name listed twice is one member: a list cannot tell a namesake from a slip."""
    table.check_settled()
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
