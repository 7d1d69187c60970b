"""Importing spreadsheets of results or players, and undoing that."""

from dataclasses import fields, replace
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers as out

from games.errors import Refusal
from games.messages import say
from games.registry import GAMES
from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import Day, Flag, ListOf, OneOf, Slug, Text, Whole, Worded, texts
from leagues.api.shapes import Input, Json, ModelOutput, Output, page_of
from leagues.api.uploads import File, UploadView
from leagues.models import Import, Role, SheetKind
from leagues.transfer.services.imports import spreadsheets, undoing
from leagues.transfer.services.imports.recalling import Recalled, recall
from leagues.transfer.services.imports.report import Report
from leagues.transfer.services.imports.target import SPLITS, Action, Target
from leagues.transfer.spreadsheets import choices, limits


class ImportOptions(Input):
    kind = OneOf(SheetKind.values, default=SheetKind.RESULTS.value)
    dry_run = Flag(default=False)
    event = Slug(
        required=False,
        help_text="For results of a new sheet. Created if it is missing.",
    )
    event_name = Text(100, default="")
    game = OneOf(list(GAMES), required=False)
    preset = Text(40, required=False)
    lowest_wins = Flag(required=False)
    split = OneOf(list(SPLITS), required=False)
    allow_repeats = Flag(required=False)
    afresh = Flag(default=False, help_text="Do not read a known sheet as it was read last time.")
    same_sheet = Flag(required=False, help_text="Whether it is a sheet imported before.")
    changed = OneOf([each.value for each in Action], required=False)
    vanished = OneOf([Action.APPLY.value, Action.KEEP.value], required=False)
    sheet = Text(100, required=False)
    encoding = Text(40, required=False)
    delimiter = OneOf(list(choices.DELIMITERS), required=False)
    header_row = Whole(0, limits.LAST_ROW, required=False)
    skip_rows = ListOf(Whole(1, limits.LAST_ROW), required=False)
    keep_rows = ListOf(Whole(1, limits.LAST_ROW), required=False)
    columns = out.DictField(child=OneOf([r.value for r in choices.Role]), required=False)
    names = out.DictField(child=Text(limits.LONGEST_NAME), required=False)
    date_order = OneOf(list(choices.DATE_ORDERS), required=False)
    date = Day(required=False)
    decimal_mark = OneOf(list(choices.DECIMAL_MARKS), required=False)
    multiply = Whole(1, max(choices.MULTIPLIERS), required=False)
    blank_is_zero = Flag(required=False)
    running_totals = Flag(required=False, help_text="Left out, it is judged or asked about.")
    mirrored = Flag(required=False, help_text="Whether matches are listed once for each side.")
    bad_dates = OneOf(list(choices.BAD_DATES), required=False)
    lost_scores = OneOf(list(choices.LOST_SCORES), required=False)
    walkovers = OneOf(list(choices.WALKOVERS), required=False)
    split_teams = Flag(required=False)
    keep_teams = Flag(required=False)


class SpreadsheetUpload(Output):
    file = File()
    options = ImportOptions(required=False)


class ImportNotice(Output):
    code = out.CharField()
    message = Worded(source="*")


class ImportReport(Output):
    id = out.IntegerField(source="record.pk", allow_null=True, help_text="Null if none was saved.")
    matches = out.IntegerField()
    new_players = out.IntegerField(source="players")
    repeated = out.IntegerField(help_text="Matches or players that were there already.")
    corrected = out.IntegerField(help_text="Of the matches, those that replace an earlier one.")
    removed = out.IntegerField(help_text="Earlier matches voided because their rows are gone.")
    events = texts()
    notices = ImportNotice(many=True)


class EarlierImport(ModelOutput):
    matches = out.IntegerField(source="match_count")
    new_players = out.IntegerField(source="player_count")

    class Meta:
        model = Import
        fields = ("id", "at", "kind", "file_name")


class UndoQuery(out.Serializer[Any]):
    confirm = out.BooleanField(default=False, help_text="Also remove corrected matches.")


class ImportsView(UploadView, at=CLUB + "imports/"):
    @operation("List imports", page_of(EarlierImport), role=Role.DIRECTOR)
    def get(self) -> QuerySet[Import]:
        return undoing.imports_of(self.club)

    @operation(
        "Import a CSV or XLSX file", ImportReport, body=SpreadsheetUpload, role=Role.DIRECTOR
    )
    def post(self) -> Report:
        club, file, given = self.club, self.file, self.body
        chosen = _matching(choices.Choices, given)
        chosen["columns"] = {key: choices.Role(r) for key, r in given.get("columns", {}).items()}
        chosen |= {name: frozenset(given.get(name, ())) for name in ("skip_rows", "keep_rows")}
        kind, data = given["kind"], spreadsheets.read_upload(file)
        known = Recalled(choices.Choices(club.language, **chosen), _target(given))
        if not given["afresh"]:
            known = recall(club, kind, data, known.choices, known.target)
        target = None
        if kind == SheetKind.RESULTS:
            if not (known.target and known.target.slug):
                raise Refusal(say("no_event", "Name the event that the results go into."), "event")
            target = known.target
            if "event" not in given:
                target = replace(target, **_matching(Target, given))
        spreadsheet = spreadsheets.open_spreadsheet(kind, data, file.name, known.choices, target)
        report = spreadsheets.import_spreadsheet(
            club, spreadsheet, target, self.user, dry_run=given["dry_run"]
        )
        return replace(report, notices=[*filter(None, [known.notice]), *report.notices])


def _matching(shape: Any, given: Json) -> Json:
    return {field.name: given[field.name] for field in fields(shape) if field.name in given}


def _target(given: Json) -> Target | None:
    if given["kind"] == SheetKind.PLAYERS or "event" not in given:
        return None
    return Target(given["event"], given["event_name"], **_matching(Target, given))


class ImportView(ApiView, at=CLUB + "imports/<id:number>/"):
    def find(self) -> None:
        self.record = self.club.imports.get(pk=self.kwargs["number"])

    @operation("Undo an import", query=UndoQuery, role=Role.DIRECTOR)
    def delete(self) -> None:
        undoing.undo_import(self.record, self.user, **self.query)
