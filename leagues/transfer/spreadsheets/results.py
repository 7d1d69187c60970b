"""A score sheet as matches, in the order they were played."""

from dataclasses import dataclass
from datetime import date

from games.errors import Refusal
from games.messages import Message, say, say_count
from leagues.transfer.spreadsheets.by_column import ColumnPerMatch, ColumnPerPlayer
from leagues.transfer.spreadsheets.by_row import RowPerMatch, RowPerPlayer
from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.layout import Roles, is_name_part
from leagues.transfer.spreadsheets.matches import Reader, WrittenMatch, check_named_once
from leagues.transfer.spreadsheets.table import Table, rows_set_aside, some


@dataclass(frozen=True)
class Results:
    matches: list[WrittenMatch]
    notices: list[Message]


def read_matches(table: Table, roles: Roles, choices: Choices) -> Results:
    if not table.rows:
        raise _no_matches()
    reader = choose_reader(table, roles, choices)
    matches = list(reader.matches())
    if not matches:
        raise _no_matches()
    for match in matches:
        _check_sides(match)
    matches.sort(key=lambda match: match.day or date.min)
    return Results(matches, _notices(reader))


def choose_reader(table: Table, roles: Roles, choices: Choices) -> Reader:
    used = list(roles.values())
    names = [column for column, role in roles.items() if role is Role.NAME]
    scores = used.count(Role.SCORE)
    one_name = len(names) == 1 or (len(names) == 2 and any(map(is_name_part, names)))
    if used.count(Role.PLAYER_SCORES) > 1:
        return ColumnPerPlayer(table, roles, choices)
    if one_name and Role.MATCH_SCORES in used:
        return ColumnPerMatch(table, roles, choices)
    if one_name and scores == 1:
        return RowPerPlayer(table, roles, choices)
    if (len(names) > 1 and (scores or Role.RESULT in used)) or (
        names and not scores and Role.WINNER in used
    ):
        return RowPerMatch(table, roles, choices)
    message = say(
        "unknown_layout",
        "It is not clear which of these columns hold the names and the scores: %(columns)s. "
        "A sheet needs a column for each player, a row for each player in a match, "
        "or a row for each match.",
        columns=some([column.label for column in table.columns if column.values]),
    )
    raise Refusal(message, "columns")


def _no_matches() -> Refusal:
    return Refusal(say("no_matches", "The sheet has no rows with scores."), "file")


def _check_sides(match: WrittenMatch) -> None:
    if len(match.sides) < 2:
        message = say(
            "lone_score",
            "Row %(row)s: only %(name)s has a score in this match, and it takes two.",
            row=match.row,
            name=match.sides[0],
        )
        raise Refusal(message, "blank_is_zero")
    check_named_once(match.row, [name for side in match.sides for name in side])


def _notices(reader: Reader) -> list[Message]:
    notices = [reader.description]
    aside = reader.columns(Role.IGNORE)
    if isinstance(reader, ColumnPerPlayer):
        aside = reader.columns(Role.IGNORE, Role.MATCH)
    if labels := [column.label for column in aside if column.values or column.heading]:
        notices.append(
            say_count(
                "columns_set_aside",
                "This column was set aside: %(columns)s.",
                "These %(count)s columns were set aside: %(columns)s.",
                len(labels),
                columns=labels,
            )
        )
    if reader.columns(Role.WINNER):
        notices.append(say("winners_only", "The sheet has no scores, so each win counts 1:0."))
    if reader.set_aside:
        notices.append(rows_set_aside(sorted(reader.set_aside)))
    if reader.unplayed:
        notices.append(
            say_count(
                "rows_without_scores",
                "This row has no score and was left out: %(rows)s.",
                "These %(count)s rows have no score and were left out: %(rows)s.",
                len(reader.unplayed),
                rows=some(reader.unplayed),
            )
        )
    parts = (reader.table, reader, reader.dates, reader.scores)
    return notices + [notice for part in parts for notice in part.notices]
