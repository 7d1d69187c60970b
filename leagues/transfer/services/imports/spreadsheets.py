"""The way in for a sheet of either kind, from a command, a page or the API."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from games.errors import Refusal
from games.messages import say, say_count
from games.rules import resolve_rules
from leagues.core.actors import Actor
from leagues.core.names import clean_name
from leagues.core.versions import consistent_read
from leagues.models import Club, Player, SheetKind, Upload
from leagues.models.imports import LONGEST_FILE_NAME
from leagues.players.services.players import LONGEST_CATEGORY, MOST_CATEGORIES
from leagues.players.services.roster import Roster
from leagues.transfer.services.imports.names import notices_about
from leagues.transfer.services.imports.planning import Plan, Target, club_state, plan_results
from leagues.transfer.services.imports.report import Report, report_on
from leagues.transfer.services.imports.saving import Progress, carry_out
from leagues.transfer.services.imports.sources import memory_of
from leagues.transfer.spreadsheets import limits
from leagues.transfer.spreadsheets.choices import Choices
from leagues.transfer.spreadsheets.layout import Roles
from leagues.transfer.spreadsheets.opening import judge_list, judge_results, open_table
from leagues.transfer.spreadsheets.players import read_members
from leagues.transfer.spreadsheets.table import Table, some

UPLOADS_KEPT_FOR = timedelta(days=1)


@dataclass(frozen=True)
class Spreadsheet:
    """A file whose table and columns have been found."""

    kind: str
    file_name: str
    choices: Choices
    table: Table
    roles: Roles


def open_spreadsheet(
    kind: str, data: bytes, file_name: str, choices: Choices, target: Target | None = None
) -> Spreadsheet:
    """The game of a `target` helps to tell which columns are the scores."""
    rules = resolve_rules(target.game, target.preset) if target and target.game else None
    judge = judge_list if kind == SheetKind.PLAYERS else partial(judge_results, rules=rules)
    return Spreadsheet(kind, file_name, choices, *open_table(data, choices, judge))


def plan_import(club: Club, spreadsheet: Spreadsheet, target: Target | None) -> Plan:
    """Results need a `target`; a list of players has none."""
    if target is None:
        plan = _plan_players(club, spreadsheet)
        read = spreadsheet.table, spreadsheet.roles, spreadsheet.choices
        plan.memory = memory_of(club, SheetKind.PLAYERS, *read, None)
        return plan
    return plan_results(club, spreadsheet.table, spreadsheet.roles, spreadsheet.choices, target)


def import_spreadsheet(
    club: Club,
    spreadsheet: Spreadsheet,
    target: Target | None,
    actor: Actor,
    *,
    dry_run: bool = False,
    progress: Progress = lambda done, total: None,
) -> Report:
    if dry_run:
        return report_on(plan_import(club, spreadsheet, target))
    return carry_out(
        club, lambda: plan_import(club, spreadsheet, target), actor, spreadsheet.file_name, progress
    )


def _plan_players(club: Club, spreadsheet: Spreadsheet) -> Plan:
    """Players whom the club has already are left as they are."""
    found = read_members(spreadsheet.table, spreadsheet.roles, spreadsheet.choices)
    with consistent_read():
        plan = Plan(club_state(club), notices=found.notices)
        roster = Roster(club, spreadsheet.choices.names.values())
    former_rows = []
    for member in found.members:
        if roster.candidates(member.name):
            plan.repeated += 1
            continue
        if roster.former(member.name):
            former_rows.append(str(member.row))
            continue
        categories = list(member.categories)
        if len(categories) > MOST_CATEGORIES or any(len(c) > LONGEST_CATEGORY for c in categories):
            message = say(
                "bad_categories",
                "Row %(row)s: a player has at most %(most)s categories of %(length)s letters.",
                row=member.row,
                most=MOST_CATEGORIES,
                length=LONGEST_CATEGORY,
            )
            raise Refusal(message, "columns")
        plan.players[member.name] = Player(club=club, name=member.name, categories=categories)
    if plan.repeated:
        plan.notices.append(
            say_count(
                "players_known",
                "%(count)s player is already in the club.",
                "%(count)s players are already in the club.",
                plan.repeated,
            )
        )
    if former_rows:
        plan.repeated += len(former_rows)
        plan.notices.append(
            say(
                "former_names_in_list",
                "Left out, as the names of members since renamed, merged or forgotten: "
                "rows %(rows)s. Add a newcomer of the same name by hand.",
                rows=some(former_rows),
            )
        )
    plan.notices += notices_about(roster, list(plan.players))
    return plan


def read_upload(file: "UploadedFile") -> bytes:
    limits.check_size(file.size or 0)
    data: bytes = file.read()
    return data


def keep_upload(club: Club, kind: str, file: "UploadedFile") -> Upload:
    data = read_upload(file)
    Upload.objects.filter(at__lt=timezone.now() - UPLOADS_KEPT_FOR).delete()
    file_name = clean_name(file.name or "")[-LONGEST_FILE_NAME:]
    return Upload.objects.create(club=club, kind=kind, file_name=file_name, data=data)


def discard_upload(upload: Upload) -> None:
    Upload.objects.filter(pk=upload.pk).delete()
