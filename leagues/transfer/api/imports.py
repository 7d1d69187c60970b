"""Importing score sheets and lists of players, and undoing that."""

from dataclasses import fields
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.errors import Refusal
from games.messages import say
from games.registry import GAMES
from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import Day, Flag, Input, ListOf, OneOf, Output, Slug, Text, Whole, texts
from leagues.api.paging import PageQuery, page, page_of
from leagues.api.uploads import File, UploadView
from leagues.core.wording import words
from leagues.models import Role
from leagues.models.imports import SheetKind
from leagues.transfer.services.imports import spreadsheets, undoing
from leagues.transfer.services.imports.planning import SPLITS, Target
from leagues.transfer.spreadsheets import choices, limits


class ImportOptions(Input):
    kind = OneOf(SheetKind.values, default=SheetKind.RESULTS.value)
    dry_run = Flag(default=False)
    event = Slug(required=False, help_text="Needed for results. Created if it is missing.")
    event_name = Text(100, default="")
    game = OneOf(list(GAMES), required=False)
    preset = Text(40, required=False)
    lowest_wins = Flag(required=False)
    split = OneOf(list(SPLITS), required=False)
    allow_repeats = Flag(required=False)
    sheet = Text(100, required=False)
    encoding = Text(40, required=False)
    delimiter = OneOf(list(choices.DELIMITERS), required=False)
    header_row = Whole(0, limits.LAST_ROW, required=False)
    skip_rows = ListOf(Whole(1, limits.LAST_ROW), required=False)
    keep_rows = ListOf(Whole(1, limits.LAST_ROW), required=False)
    columns = serializers.DictField(child=OneOf([r.value for r in choices.Role]), required=False)
    names = serializers.DictField(child=Text(limits.LONGEST_NAME), required=False)
    date_order = OneOf(list(choices.DATE_ORDERS), required=False)
    date = Day(required=False)
    decimal_mark = OneOf(list(choices.DECIMAL_MARKS), required=False)
    multiply = Whole(1, max(choices.MULTIPLIERS), required=False)
    blank_is_zero = Flag(required=False)
    running_totals = Flag(required=False)
    split_teams = Flag(required=False)
    keep_teams = Flag(required=False)


class SheetUpload(Output):
    file = File()
    options = ImportOptions(required=False)


class ImportNotice(Output):
    code = serializers.CharField()
    message = serializers.CharField()


class ImportReport(Output):
    id = serializers.IntegerField(allow_null=True, help_text="Null when nothing was saved.")
    matches = serializers.IntegerField()
    new_players = serializers.IntegerField()
    repeated = serializers.IntegerField(help_text="Matches or players that were there already.")
    events = texts()
    notices = ImportNotice(many=True)


class EarlierImport(Output):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    kind = serializers.CharField()
    file_name = serializers.CharField(allow_blank=True)
    matches = serializers.IntegerField()
    new_players = serializers.IntegerField()


class UndoQuery(serializers.Serializer[Any]):
    confirm = serializers.BooleanField(default=False, help_text="Also remove corrected matches.")


class ImportsView(UploadView):
    @operation("List imports", page_of(EarlierImport), query=[PageQuery], role=Role.DIRECTOR)
    def get(self, request: Request, **_: Any) -> Response:
        return page(self, undoing.imports_of(self.club(Role.DIRECTOR)), _describe)

    @operation("Import a CSV or XLSX sheet", ImportReport, body=SheetUpload, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        club = self.club(Role.DIRECTOR)
        file, given = self.upload(ImportOptions)
        chosen = _matching(choices.Choices, given)
        chosen["columns"] = {key: choices.Role(r) for key, r in given.get("columns", {}).items()}
        chosen |= {name: frozenset(given.get(name, ())) for name in ("skip_rows", "keep_rows")}
        sheet = spreadsheets.open_spreadsheet(
            given["kind"],
            spreadsheets.read_upload(file),
            file.name,
            choices.Choices(club.language, **chosen),
        )
        report = spreadsheets.import_spreadsheet(
            club, sheet, _target(given), self.user, dry_run=given["dry_run"]
        )
        return Response(
            {
                "id": report.record.pk if report.record else None,
                "matches": report.matches,
                "new_players": report.players,
                "repeated": report.repeated,
                "events": report.events,
                "notices": [{"code": each.code, "message": words(each)} for each in report.notices],
            }
        )


def _matching(shape: Any, given: dict[str, Any]) -> dict[str, Any]:
    return {field.name: given[field.name] for field in fields(shape) if field.name in given}


def _target(given: dict[str, Any]) -> Target | None:
    if given["kind"] == SheetKind.PLAYERS:
        return None
    if "event" not in given:
        raise Refusal(say("no_event", "Name the event that the results go into."), "event")
    return Target(given["event"], given["event_name"], **_matching(Target, given))


def _describe(records: list[Any]) -> list[dict[str, Any]]:
    return [
        {
            "id": record.pk,
            "at": record.at,
            "kind": record.kind,
            "file_name": record.file_name,
            "matches": record.match_count,
            "new_players": record.player_count,
        }
        for record in records
    ]


class ImportView(ApiView):
    @operation("Undo an import", query=[UndoQuery], role=Role.DIRECTOR)
    def delete(self, request: Request, number: int, **_: Any) -> Response:
        record = get_object_or_404(self.club(Role.DIRECTOR).imports, pk=number)
        undoing.undo_import(record, self.user, confirm=self.query(UndoQuery)["confirm"])
        return Response(status=204)


urlpatterns = [
    path(CLUB + "imports/", ImportsView.as_view()),
    path(CLUB + "imports/<id:number>/", ImportView.as_view()),
]
