"""A score sheet as matches, in the order they were played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from games.errors import Refusal
from games.messages import Message, Ref, say, say_count
from leagues.transfer.spreadsheets import evidence, running_totals
from leagues.transfer.spreadsheets.by_column import ColumnPerMatch, ColumnPerPlayer
from leagues.transfer.spreadsheets.by_row import RowPerMatch, RowPerPlayer
from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.grid import Row
from leagues.transfer.spreadsheets.layout import Roles, is_name_part
from leagues.transfer.spreadsheets.matches import (
    SCORE_ROLES,
    Reader,
    WrittenMatch,
    check_named_once,
)
from leagues.transfer.spreadsheets.questions import ROWS_SHOWN, Alternative, Question, answered
from leagues.transfer.spreadsheets.table import (
    SAMPLE,
    Kind,
    Table,
    kind_of,
    quoted,
    rows_set_aside,
    some,
)

MOST_QUESTIONS = 12


@dataclass(frozen=True)
class Results:
    matches: list[WrittenMatch]
    notices: list[Message]


def read_matches(table: Table, roles: Roles, choices: Choices) -> Results:
    if not table.rows:
        raise _no_matches()
    table.check_settled()
    reader = choose_reader(table, roles, choices)
    try:
        matches = _all_matches(reader)
    except Question as question:
        question.alternatives = _with_rows(question, table, roles, choices)
        raise question.about(table.grid) from None
    if not matches:
        raise _no_matches()
    for match in matches:
        _check_sides(match, reader)
    matches.sort(key=lambda match: match.day or date.min)
    return Results(matches, _notices(reader))


def _all_matches(reader: Reader) -> list[WrittenMatch]:
    matches = list(reader.matches())
    if reader.choices.running_totals is None:
        reader.notices += running_totals.check_not_running(matches)
    if not reader.choices.running_totals:
        return matches
    if len(matches) > 1 and not matches[0].absent and not any(matches[0].scores):
        matches.pop(0)
        reader.notices.append(
            say("opening_zeros", "The totals start at 0, which was not counted as a match.")
        )
    return list(running_totals.differences(matches))


def try_reading(table: Table, roles: Roles, choices: Choices, up_to: int = 0) -> list[WrittenMatch]:
    """The matches in a sample that reaches past the row `up_to`. Empty if it cannot be read.

    Questions get their first answer, so that a date or a slip does not hide a reading.
    """
    end = sum(row.number < up_to for row in table.rows) if up_to else 0
    start = replace(table, rows=table.rows[: end + SAMPLE])
    choices = replace(choices, running_totals=bool(choices.running_totals))
    for _ in range(MOST_QUESTIONS):
        try:
            reader = choose_reader(start, roles | table.chosen_roles(choices), choices)
            return [match for match in _all_matches(reader) if len(match.sides) > 1]
        except Question as question:
            choices = answered(choices, question.alternatives[0].answer)
        except Refusal as refusal:
            # Half points are still scores, and the rows above a fault still show the reading.
            if refusal.field == "multiply" and choices.multiply == 1:
                choices = replace(choices, multiply=2)
            elif len(start.rows) > 1 and refusal.field != "columns":
                start = replace(start, rows=start.rows[: len(start.rows) // 2])
            else:
                break
    return []


def shown(matches: Sequence[WrittenMatch], from_row: int = 0) -> list[Message]:
    later = [match for match in matches if match.row >= from_row]
    return [_in_words(match) for match in later[:ROWS_SHOWN] or matches[-ROWS_SHOWN:]]


def _in_words(match: WrittenMatch) -> Message:
    sides: list[object] = [
        say("side", "%(name)s stayed away", name=name)
        if at in match.absent
        else (name if match.absent else f"{name} {score}")
        for at, (name, score) in enumerate(
            zip(map(" & ".join, match.sides), match.scores, strict=True)
        )
    ]
    if match.day:
        day = Ref("day", match.day.isoformat())
        return say("match", "Row %(row)s, %(day)s: %(sides)s", row=match.row, day=day, sides=sides)
    return say("match", "Row %(row)s: %(why)s", row=match.row, why=sides)


def _with_rows(
    question: Question, table: Table, roles: Roles, choices: Choices
) -> list[Alternative]:
    tried = [
        replace(each, rows=shown(matches, question.row))
        for each in question.alternatives
        for matches in [try_reading(table, roles, answered(choices, each.answer), question.row)]
    ]
    if question.field == "bad_dates":
        # The first row has no date above it to take.
        return [each for each in tried if each.rows] or tried
    return tried


def reader_for(roles: Roles) -> type[Reader] | None:
    used = list(roles.values())
    names = [column for column, role in roles.items() if role is Role.NAME]
    scores = used.count(Role.SCORE)
    in_halves = len(names) == 2 and not evidence.share_names(*names)
    one_name = len(names) == 1 or in_halves or (len(names) == 2 and any(map(is_name_part, names)))
    if used.count(Role.PLAYER_SCORES) > 1:
        return ColumnPerPlayer
    if one_name and Role.MATCH_SCORES in used:
        return ColumnPerMatch
    if one_name and scores == 1:
        return RowPerPlayer
    if (len(names) > 1 and (scores or Role.RESULT in used)) or (
        names and not scores and Role.WINNER in used
    ):
        return RowPerMatch
    return None


def choose_reader(table: Table, roles: Roles, choices: Choices) -> Reader:
    if reader := reader_for(roles):
        return reader(table, roles, choices)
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


def _check_sides(match: WrittenMatch, reader: Reader) -> None:
    if len(match.sides) < 2:
        message = say(
            "lone_score",
            "%(place)s: only %(name)s has a score in this match, and it takes two.",
            place=_first_score(match, reader),
            name=match.sides[0],
        )
        if isinstance(reader, RowPerPlayer) and (labels := _labels_of(match, reader)):
            message = say(
                "lone_score",
                "%(fault)s Check the cells that say who played together: %(cells)s.",
                fault=message,
                cells=labels,
            )
            raise Refusal(message, "skip_rows")
        raise Refusal(message, "blank_is_zero")
    check_named_once(match.row, [name for side in match.sides for name in side])


def _first_row(match: WrittenMatch, reader: Reader) -> Row:
    return next(row for row in reader.table.rows if row.number == match.row)


def _labels_of(match: WrittenMatch, reader: Reader) -> list[str]:
    row, columns = _first_row(match, reader), reader.columns(Role.DATE, Role.MATCH)
    return [f"{column.label} = {quoted(row[column.index]) or '–'}" for column in columns]


def _first_score(match: WrittenMatch, reader: Reader) -> Message:
    row = _first_row(match, reader)
    columns = reader.columns(*SCORE_ROLES, Role.RESULT, Role.WINNER)
    return next((c for c in columns if kind_of(row[c.index]) is not Kind.EMPTY), columns[0]).place(
        row
    )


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
    if reader.columns(Role.WINNER) and not reader.columns(Role.SCORE, Role.RESULT):
        notices.append(say("winners_only", "The sheet has no scores, so each win counts 1:0."))
    if reader.set_aside:
        notices.append(rows_set_aside(sorted(reader.set_aside)))
    parts = (reader.table, reader, reader.absences, reader.dates, reader.scores)
    return notices + [notice for part in parts for notice in part.notices]
