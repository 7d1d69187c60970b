"""All that the preview of a sheet shows, as far as the sheet can be read."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from games.errors import Refusal
from games.messages import Message
from leagues.core.names import name_key, sort_key
from leagues.models import Club, SheetKind, Upload
from leagues.transfer.pages.forms import ReadingForm, ResultsForm
from leagues.transfer.pages.questions import COLUMN_PREFIX, answer_buttons
from leagues.transfer.pages.recalled import DIFFERENCES
from leagues.transfer.services.imports.names import SheetRoster
from leagues.transfer.services.imports.planning import Plan
from leagues.transfer.services.imports.report import report_on
from leagues.transfer.services.imports.spreadsheets import (
    Spreadsheet,
    open_spreadsheet,
    plan_import,
)
from leagues.transfer.spreadsheets.cells import Names
from leagues.transfer.spreadsheets.choices import ROLE_LABELS, Role
from leagues.transfer.spreadsheets.matches import WrittenMatch
from leagues.transfer.spreadsheets.players import full_name
from leagues.transfer.spreadsheets.results import choose_reader
from leagues.transfer.spreadsheets.table import quoted

MATCHES_SHOWN = 8
NAMES_SHOWN = 1000
MEMBER_ROLES = (Role.IGNORE, Role.NAME, Role.CATEGORY)
# These are shown next to each name or row, not in the general list.
SHOWN_ELSEWHERE = (
    *("similar_names", "more_similar_names", "new_players"),
    *("row_changed", "row_vanished", "matches_vanished"),
    *("changed_rows_wait", "changed_rows_added", "vanished_rows_kept"),
)
WARNINGS = ("matches_elsewhere", "maybe_running_totals", "other_sheets", "code_page")


@dataclass(frozen=True)
class ColumnRow:
    field: str
    label: str
    samples: str
    role: Message
    chosen: str


@dataclass(frozen=True)
class NameRow:
    written: str
    meant: str
    known: bool
    stands_for: str
    namesakes: list[str]
    similar: list[str]
    matches: int
    total: int

    @property
    def needs_a_look(self) -> bool:
        return bool(self.similar or self.namesakes)


@dataclass
class Preview:
    spreadsheet: Spreadsheet | None = None
    plan: Plan | None = None
    refusal: Refusal | None = None
    roles: dict[Role, Message] = field(default_factory=dict)
    columns: list[ColumnRow] = field(default_factory=list)
    names: list[NameRow] = field(default_factory=list)
    players: list[str] = field(default_factory=list)
    matches: list[tuple[WrittenMatch, list[tuple[str, int]]]] = field(default_factory=list)


def make_preview(club: Club, upload: Upload, form: ReadingForm) -> Preview:
    preview = Preview()
    try:
        spreadsheet = open_spreadsheet(
            upload.kind, bytes(upload.data), upload.file_name, form.choices(), form.target()
        )
        preview.spreadsheet = spreadsheet
        preview.plan = plan_import(club, spreadsheet, form.target())
    except Refusal as refusal:
        preview.refusal = refusal
    if preview.spreadsheet:
        picked, target = preview.spreadsheet.choices.names.values(), form.target()
        roster = SheetRoster(club, picked, target.source if target else None)
        _describe(preview, preview.spreadsheet, roster)
    return preview


def _describe(preview: Preview, spreadsheet: Spreadsheet, roster: SheetRoster) -> None:
    is_list = spreadsheet.kind == SheetKind.PLAYERS
    offered = MEMBER_ROLES if is_list else [role for role in Role if role is not Role.CATEGORY]
    preview.roles = {role: ROLE_LABELS[role] for role in offered}
    preview.columns = [
        ColumnRow(
            f"{COLUMN_PREFIX}{column.letter}",
            column.label,
            " · ".join(map(quoted, islice(column.values, 3))),
            ROLE_LABELS[role],
            spreadsheet.choices.columns.get(f"@{column.letter}", ""),
        )
        for column, role in spreadsheet.roles.items()
        if column.values or column.heading
    ]
    matches = preview.plan.matches if preview.plan else []
    preview.matches = [
        (match, list(zip(map(" & ".join, match.sides), match.scores, strict=True)))
        for match in matches[:MATCHES_SHOWN]
    ]
    preview.players = [str(player) for player in roster.players]
    with suppress(Refusal):
        preview.names = _name_rows(spreadsheet, roster, matches)


def _written_names(spreadsheet: Spreadsheet) -> list[str]:
    if spreadsheet.kind == SheetKind.RESULTS:
        names = choose_reader(spreadsheet.table, spreadsheet.roles, spreadsheet.choices).names
    else:
        parts = [column for column, role in spreadsheet.roles.items() if role is Role.NAME]
        names = Names(
            Counter(full_name(row, parts) for row in spreadsheet.table.rows), spreadsheet.choices
        )
    return [name for name in names.written.values() if name]


def _name_rows(
    spreadsheet: Spreadsheet, roster: SheetRoster, matches: list[WrittenMatch]
) -> list[NameRow]:
    played: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    for match in matches:
        for side, score in zip(match.sides, match.scores, strict=True):
            for name in side:
                played[name] += 1
                totals[name] += score
    spelt = {name_key(name): name for name in played}
    written, meant = _written_names(spreadsheet), spreadsheet.choices.names
    unknown = (n for n in written if not (n in meant or roster.candidates(n) or roster.former(n)))
    similar = roster.similar(unknown)
    rows = []
    for name in written:
        found = roster.candidates(meant.get(name, name))
        player = roster.meant_by(name) if name not in meant else None
        is_other = player and name_key(name) not in (player.name_key, name_key(str(player)))
        counted = spelt.get(name_key(meant.get(name, name)), "")
        rows.append(
            NameRow(
                written=name,
                meant=meant.get(name, ""),
                known=bool(found or player),
                stands_for=str(player) if is_other else "",
                namesakes=[str(player) for player in found] if len(found) > 1 else [],
                similar=similar.get(name, []),
                matches=played[counted],
                total=totals[counted],
            )
        )
    rows.sort(
        key=lambda row: (
            not (row.needs_a_look or row.meant or row.stands_for),
            sort_key(row.written),
        )
    )
    return rows[:NAMES_SHOWN]


def arrange(form: ReadingForm, shown: Preview) -> dict[str, Any]:
    """The field that answers a refusal, and any with errors, move up beside it."""
    titles = shown.spreadsheet.table.grid.sheets if shown.spreadsheet else ()
    widget: Any = form.fields["sheet"].widget
    widget.choices = [("", _("Work it out")), *((title, title) for title in titles)]
    unneeded = {"encoding", "delimiter"} if titles else {"sheet"}
    answers = answer_buttons(shown.refusal)
    asked = {*form.errors, *(["sheet"] if titles[1:] else [])}
    if shown.refusal and shown.refusal.field and not answers:
        asked.add(shown.refusal.field)
    if shown.plan and any(notice.code == "code_page" for notice in shown.plan.notices):
        asked.add("encoding")
    fields = [field for field in form.visible_fields() if field.name not in unneeded]
    about_event = [field for field in fields if field.name in ResultsForm.TARGET]
    others = [field for field in fields if field not in about_event]
    report = report_on(shown.plan) if shown.plan and not form.errors else None
    notices = report.notices if report else []
    return {
        "report": report,
        "answers": answers,
        "differences": _differences(shown.plan) if shown.plan and report else [],
        "warnings": [notice for notice in notices if notice.code in WARNINGS],
        "notices": [n for n in notices if n.code not in SHOWN_ELSEWHERE + WARNINGS],
        "names_to_check": sum(row.needs_a_look for row in shown.names),
        "event_fields": about_event,
        "asked_fields": [field for field in others if field.name in asked],
        "other_fields": [field for field in others if field.name not in asked],
    }


def _differences(plan: Plan) -> list[dict[str, Any]]:
    groups = []
    for kind, has_row in zip(DIFFERENCES, (True, False), strict=True):
        if count := sum(bool(each.row) is has_row for each in plan.changes):
            rows = [each for each in plan.described if bool(each.change.row) is has_row]
            groups.append({"kind": kind, "count": count, "rows": rows, "more": count - len(rows)})
    return groups
