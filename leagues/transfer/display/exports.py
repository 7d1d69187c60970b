"""A club's tables as headings and rows, for downloads. Staff see every name."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from leagues.core.audience import Audience
from leagues.core.names import alphabetical
from leagues.core.naming import entry_names
from leagues.core.records import TableRecord, line_ups, load_tables
from leagues.core.versions import consistent_read
from leagues.core.wording import words
from leagues.models import Club, Event
from leagues.standings.display.standings import shown_metrics
from leagues.standings.services.standings import PublishedStandings, published_standings
from leagues.transfer.services.club_file.writing import write_club
from leagues.transfer.spreadsheets.writing import Rows, Value, download
from scoring.standings import METRICS
from scoring.standings.stage import TEAM_METRICS

Export = tuple[list[str], Rows]


def standings_export(published: PublishedStandings) -> Export:
    """The published figures themselves, so that they equal those on the page."""
    rows = published.rows + published.guests
    columns: list[tuple[str, list[Value]]] = [
        (_("Rank"), [row["rank"] for row in rows]),
        (_("Name"), [row["name"] for row in rows]),
    ]
    for key, heading in (("group", _("Group")), ("lives", _("Lives"))):
        if any(row[key] is not None for row in rows):
            columns.append((heading, [row[key] for row in rows]))
    of_teams = TEAM_METRICS if any("form" in row for row in rows) else ()
    for name in dict.fromkeys([*shown_metrics(published), *of_teams]):
        columns.append((words(METRICS[name].name), [row["metrics"].get(name, 0) for row in rows]))
    columns.append((_("Played"), [row["played"] for row in rows]))
    headings, values = zip(*columns, strict=True)
    return list(headings), zip(*values, strict=True)


def results_export(events: Iterable[Event]) -> Export:
    """A row for each entry in each finished match, in a layout that imports again.

    A team event gives its boards. Its fixtures are a download of their own.
    """
    headings = [
        _("Event"),
        _("Date"),
        _("Round"),
        _("Table"),
        _("Name"),
        _("Score"),
        pgettext("finishing position", "Place"),
        _("Games won"),
        _("Note"),
    ]
    return with_partners(headings, [row for event in events for row in _result_rows(event)])


def with_partners(headings: list[str], rows: list[list[Value]]) -> Export:
    """Rows may run on past the headings with partners' names, which get a column each."""
    width = max(map(len, rows), default=0)
    most = width - len(headings)
    numbered = [_("Partner %(number)s") % {"number": n + 1} for n in range(most)]
    for row in rows:
        row += [None] * (width - len(row))
    return headings + ([_("Partner")] if most == 1 else numbered), rows


def _result_rows(event: Event) -> Iterator[list[Value]]:
    with consistent_read():
        names = entry_names(event, public=False)
        numbers = dict(event.rounds.values_list("pk", "number"))
        tables = load_tables(event)
        if event.fixture:
            tables, names = _boards_as_tables(event, tables)
    tables = [table for table in tables if table.counts]
    tables.sort(key=lambda table: (numbers[table.round], table.table))
    several_games = event.rules.options["wins"] > 1
    zone = event.club.zone
    for table in tables:
        outcome = table.sheet.outcome
        assert outcome is not None
        day = table.played_at.astimezone(zone).date()
        sides = table.sides
        for entry, side in table.seats:
            yield [
                event.name,
                day,
                numbers[table.round],
                table.table,
                names[entry],
                outcome.scores[side] if outcome.scores else None,
                outcome.places[side],
                outcome.games[side] if outcome.games and several_games else None,
                _("Walkover") if outcome.is_walkover else None,
                *(names[partner] for partner in sides[side] if partner != entry),
            ]


def _boards_as_tables(
    event: Event, fixtures: list[TableRecord]
) -> tuple[list[TableRecord], dict[int, str]]:
    """Numbered through the round, and with their players in the place of entries."""
    players, numbers, tables = line_ups(event=event), Counter[int](), []
    for fixture in fixtures:
        for board in fixture.boards:
            home, away = players[board.id]
            if home and away:
                numbers[board.round] += 1
                number, side_of = numbers[board.round], (0,) * len(home) + (1,) * len(away)
                tables.append(replace(board, table=number, entries=(*home, *away), side_of=side_of))
    return tables, Audience(event.club, public=False).names


def yes_or_no(flag: bool) -> str:
    return _("yes") if flag else _("no")


def players_export(club: Club) -> Export:
    rows = (
        [
            str(player),
            ", ".join(player.categories),
            yes_or_no(player.active),
            yes_or_no(player.hidden),
        ]
        for player in alphabetical(club.players.filter(forgotten=False))
    )
    return [_("Name"), _("Categories"), _("Active"), _("Hidden from public pages")], rows


def standings_download(event: Event, format: str, stage: int | None = None) -> HttpResponse:
    published = published_standings(event, public=False, stage=stage)
    return download(f"{event.slug}-standings", format, *standings_export(published))


def results_download(of: Club | Event, format: str) -> HttpResponse:
    events = [of] if isinstance(of, Event) else of.events.order_by("date", "pk")
    return download(f"{of.slug}-results", format, *results_export(events))


def players_download(club: Club, format: str) -> HttpResponse:
    return download(f"{club.slug}-players", format, *players_export(club))


def club_file_download(club: Club) -> HttpResponse:
    file = io.BytesIO()
    write_club(club, file)
    disposition = f'attachment; filename="{club.slug}.kibitz.json"'
    return HttpResponse(
        file.getvalue(), "application/json", headers={"Content-Disposition": disposition}
    )
