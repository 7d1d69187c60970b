"""What the commands that import a sheet share."""

import shlex
from argparse import ArgumentTypeError
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from games.errors import Refusal
from leagues.core.actors import COMMAND
from leagues.core.validation import check_model
from leagues.core.wording import words
from leagues.management.base import KibitzCommand
from leagues.management.import_bar import import_bar
from leagues.models import Club
from leagues.transfer.services.imports.planning import Target
from leagues.transfer.services.imports.recalling import Recalled, recall
from leagues.transfer.services.imports.spreadsheets import import_spreadsheet, open_spreadsheet
from leagues.transfer.spreadsheets import limits
from leagues.transfer.spreadsheets.choices import (
    DATE_ORDERS,
    DELIMITERS,
    Choices,
    Role,
    read_row_numbers,
)
from leagues.transfer.spreadsheets.questions import Answer, Question

# The flag that gets past a refusal, by the refusal's field.
HINTS = {
    "columns": f"--column HEADING=ROLE, with a role of {', '.join(Role)}",
    "names": "--rename OLD=NEW",
    "date_order": f"--date-order {'|'.join(DATE_ORDERS)}",
    "decimal_mark": "--decimal-mark point|comma",
    "multiply": "--multiply N",
    "blank_is_zero": "--blank-is-zero if an empty cell means 0, or --skip-rows N",
    "skip_rows": "--skip-rows N or --keep-rows N",
    "keep_rows": "--keep-rows N",
    "encoding": "--encoding NAME",
    "sheet": "--sheet TITLE",
    "date": "--date YYYY-MM-DD",
    "header_row": "--header-row N",
    "walkovers": "--walkovers skip",
    "split": "--split year|month|day",
}
# By the code of a notice.
NEXT_STEPS = {
    "changed_rows_wait": "Repeat with --changed apply to correct, or --changed add to count both.",
    "changed_rows_added": "If they are corrections, undo this and repeat with --changed apply.",
    "vanished_rows_kept": "Repeat with --vanished apply to void what is no longer in the sheet.",
}


class SpreadsheetCommand(KibitzCommand):
    kind: str

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", type=Path, help="a CSV or XLSX file")
        add("--club", required=True, metavar="SLUG", help="created if it is missing")
        add("--dry-run", action="store_true", help="say what would happen, and save nothing")
        add("--afresh", action="store_true", help="do not read the sheet as it was read last time")
        add("--sheet", metavar="TITLE", help="which sheet of a workbook")
        add("--encoding", metavar="NAME", help="such as windows-1250")
        add("--delimiter", choices=DELIMITERS)
        add("--header-row", type=int, metavar="N", help="the row of headings; 0 for none")
        add("--skip-rows", type=_rows, metavar="ROWS", help="rows to leave out, such as 2,40-45")
        add("--keep-rows", type=_rows, metavar="ROWS", help="rows that only look like totals")
        add(
            "--column",
            dest="columns",
            action="append",
            type=_pair(Role),
            metavar="HEADING=ROLE",
            help=f"by heading or letter; roles: {', '.join(Role)}",
        )
        add(
            "--rename",
            dest="names",
            action="append",
            type=_pair(str),
            metavar="OLD=NEW",
            help="who a name in the sheet stands for",
        )

    def target(self, options: dict[str, Any]) -> Target | None:
        return None

    def handle(self, *, file: Path, dry_run: bool, **options: Any) -> None:
        slug = options["club"]
        club = Club.objects.filter(slug=slug).first() or Club(slug=slug, name=slug)
        given = {
            f.name: options[f.name] for f in fields(Choices) if options.get(f.name) is not None
        }
        given |= {name: dict(options[name] or ()) for name in ("columns", "names")}
        try:
            check_model(club)
            with file.open("rb") as opened:
                data = opened.read(limits.MOST_BYTES + 1)
            stream: Any = self.stderr._out
            with import_bar(stream) as bar:
                known = Recalled(Choices(club.language, **given), self.target(options))
                if not options["afresh"]:
                    known = recall(club, self.kind, data, known.choices, known.target)
                if known.notice:
                    tqdm.write(f"{words(known.notice)} --afresh turns that off.", stream)
                sheet = open_spreadsheet(self.kind, data, file.name, known.choices, known.target)
                report = import_spreadsheet(
                    club, sheet, known.target, COMMAND, dry_run=dry_run, progress=bar
                )
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from error
        except Refusal as refusal:
            lines = [words(refusal.message), *_ways_past(refusal, file), "Nothing was imported."]
            raise CommandError("\n".join(lines)) from refusal
        for notice in report.notices:
            self.stderr.write(words(notice), style_func=str)
        if report.first_matches:
            lines = ["The first matches:", *(f"  {words(row)}" for row in report.first_matches)]
            self.stderr.write("\n".join(lines), style_func=str)
        codes = {notice.code for notice in report.notices}
        for hint in (NEXT_STEPS[code] for code in NEXT_STEPS if code in codes):
            self.stderr.write(hint, style_func=str)
        self.stdout.write(words(report.summary))
        if report.record:
            undo = f"To take it back: kibitz undo_import {report.record.pk}"
            self.stderr.write(undo, style_func=str)


def _ways_past(refusal: Refusal, file: Path) -> list[str]:
    if not isinstance(refusal, Question):
        return [f"See {HINTS[refusal.field]}."] if refusal.field in HINTS else []
    sheet = f"the sheet “{refusal.sheet}” of " if refusal.sheet else ""
    lines = [f"To say how {sheet}{file.name} is meant, repeat the command with one of these:"]
    for each in refusal.alternatives:
        lines += ["", f"  {shlex.join(_flags(each.answer))}", f"    {words(each.label)}"]
        lines += [f"      {words(row)}" for row in each.rows]
    return [*lines, ""]


def _flags(answer: Answer) -> list[str]:
    flags = []
    for name, value in answer.items():
        flag = name.replace("_", "-")
        if name == "columns":
            flags += [part for pair in value.items() for part in ("--column", "=".join(pair))]
        elif isinstance(value, bool):
            flags.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            flags += [f"--{flag}", str(value)]
    return flags


def _rows(text: str) -> frozenset[int]:
    try:
        return read_row_numbers(text)
    except Refusal as refusal:
        raise ArgumentTypeError(str(refusal.message)) from refusal


def _pair(read: Callable[[str], object]) -> Callable[[str], tuple[str, object]]:
    def pair(text: str) -> tuple[str, object]:
        key, _, value = text.rpartition("=")
        if not key or not value.strip():
            raise ArgumentTypeError(f"“{text}” needs something on both sides of =")
        return key, read(value)

    return pair
