"""An event's lists and tables as headings and rows. Staff see every name."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from leagues.core.names import sort_key
from leagues.core.naming import entry_names
from leagues.core.versions import consistent_read
from leagues.models import Event
from leagues.rounds.display.draws import drawn_tables, sit_outs_by_entry
from leagues.standings.display.cross_table import Mark, cross_tables
from leagues.standings.services.standings import published_standings
from leagues.teams.display.fixtures import fixture_lines
from leagues.teams.services.averages import published_averages
from leagues.transfer.display.exports import Export, with_partners, yes_or_no
from leagues.transfer.spreadsheets.writing import Value, download


def entries_export(event: Event) -> Export:
    names = entry_names(event, public=False)
    rows = [
        [names[entry.pk], *map(yes_or_no, (entry.checked_in, entry.paid, entry.withdrawn))]
        for entry in sorted(event.entries.all(), key=lambda entry: sort_key(names[entry.pk]))
    ]
    return [_("Name"), _("Checked in"), _("Paid"), _("Withdrawn")], rows


def draw_export(event: Event) -> Export:
    names = entry_names(event, public=False)
    rounds: defaultdict[int, list[list[Value]]] = defaultdict(list)
    for table in drawn_tables(event, names):
        sides = table.sides
        for own in table.seats:
            partners = [each.name for each in sides[own.side] if each is not own]
            rounds[table.round].append([table.number, own.side + 1, own.name, None, *partners])
    for entry, reasons in sit_outs_by_entry(round__event=event).items():
        for number, why in reasons.items():
            rounds[number].append([None, None, names[entry], why])
    headings = [_("Round"), _("Table"), _("Seat"), _("Name"), _("Note")]
    return with_partners(headings, [[n, *row] for n in sorted(rounds) for row in rounds[n]])


def cross_table_export(event: Event) -> Export:
    """One block for each stage and group, each under a row that names its columns."""
    rows: list[list[Value]] = []
    for stage in event.stages.all():
        published = published_standings(event, public=False, stage=stage.number)
        for table in cross_tables(stage, published, range(len(published.rows)), counted_up=True):
            group = _("Group %(number)s") % {"number": table.group} if table.group else None
            column = "%(number)s" if table.by_opponent else _("Round %(number)s")
            rows.append([None, str(stage), group, *(column % {"number": n} for n in table.columns)])
            rows += [
                [row.number, row.standing["name"], row.points, *map(_cell, row.cells)]
                for row in table.rows
            ]
    width = max(map(len, rows), default=3)
    headings = ["#", _("Name"), _("Points"), *[""] * (width - 3)]
    return headings, [row + [None] * (width - len(row)) for row in rows]


def _cell(marks: list[Mark] | None) -> str | None:
    return "; ".join(map(_written, marks or ())) or None


def _written(mark: Mark) -> str:
    """Spaces keep a spreadsheet from taking "7:3" for a time of day."""
    text, others = mark.text.replace(":", " : "), mark.against
    if mark.partners:
        others = _("with %(partners)s against %(against)s") % asdict(mark)
    return f"{text} ({others})" if others else text


def fixtures_export(event: Event) -> Export:
    headings = [
        *(_("Round"), _("Date"), pgettext("team", "Home"), pgettext("team", "Away")),
        *(_("Home score"), _("Away score"), _("Venue"), _("Note")),
    ]
    rows: list[list[Value]] = [
        [
            *(line.round.number, line.details.date, line.home.name, line.away.name),
            *(line.totals or (None, None)),
            str(line.details.venue or ""),
            line.remark,
        ]
        for line in fixture_lines(event.scorecards.all())
    ]
    return headings, rows


def averages_export(event: Event) -> Export:
    columns = {
        "name": _("Name"),
        "team": _("Team"),
        "fixtures": _("Fixtures"),
        "played": _("Boards"),
        "won": _("Boards won"),
        "drawn": _("Drawn"),
        "share": _("Share won"),
    }
    rows = [
        [*(row[key] for key in columns), yes_or_no(row["qualified"])]
        for row in published_averages(event, public=False).rows
    ]
    return [*columns.values(), _("Qualified")], rows


OF_TEAM_EVENTS = {"fixtures": fixtures_export, "averages": averages_export}
EXPORTS: dict[str, Callable[[Event], Export]] = {
    "entries": entries_export,
    "draw": draw_export,
    "cross-table": cross_table_export,
    **OF_TEAM_EVENTS,
}


def table_download(event: Event, table: str, format: str) -> HttpResponse:
    if table not in EXPORTS or (table in OF_TEAM_EVENTS and not event.fixture):
        raise Http404
    with consistent_read():
        export = EXPORTS[table](event)
    return download(f"{event.slug}-{table}", format, *export)
