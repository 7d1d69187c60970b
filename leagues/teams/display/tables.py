"""A division's table and its grid of results."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Sum
from django.utils.translation import gettext, pgettext

from leagues.core.names import sort_key
from leagues.core.wording import Translated
from leagues.models import Event, Penalty
from leagues.standings.display.standings import groups_of, metric_figures
from leagues.standings.services.standings import PublishedStandings
from leagues.teams.display.fixtures import FixtureLine, TeamSide, fixture_lines
from leagues.web.grids import is_stacked
from scoring.standings import METRICS

# A league table always has these columns, and one for any other tie-break.
USUAL_METRICS = {"wins", "draws", "losses", "score", "against", "difference", "points", "lot"}


@dataclass(frozen=True)
class GridRow:
    """One team's home fixtures against each of the others. `None` is the diagonal."""

    team: TeamSide
    cells: list[list[FixtureLine] | None]


def league_table(event: Event, published: PublishedStandings) -> dict[str, Any]:
    """For `teams/table.html`."""
    teams, words = (
        dict(event.entries.values_list("pk", "team")),
        Translated(entries=published.names),
    )
    penalties = Penalty.objects.filter(stage__event=event).values_list("entry").order_by()
    deducted = dict(penalties.annotate(Sum("points")))
    is_cup = all(stage.kind.eliminates for stage in event.stages.all())
    columns = _columns(event, published.ranking, is_cup)
    played = (pgettext("played, in a table", "P"), gettext("Fixtures played"), "num")
    figures, headings = metric_figures(published, columns), [played, *columns.values()]
    letters = {
        "W": (pgettext("won, in a table", "W"), gettext("won")),
        "D": (pgettext("drawn, in a table", "D"), gettext("level")),
        "L": (pgettext("lost, in a table", "L"), gettext("lost")),
    }
    rows = [
        row
        | {
            "team": teams[row["entry"]],
            "why": row["separated_by"] and words(row["separated_by"]),
            "deducted": deducted.get(row["entry"], 0),
            "added": -deducted.get(row["entry"], 0),
            "cells": [
                (row["played"], "num"),
                *(
                    (figures[name].cell(row["metrics"].get(name, 0)), style)
                    for name, (_, _, style) in columns.items()
                ),
            ],
            "form": [(key, *letters[key]) for key in row.get("form", "")],
        }
        for row in published.rows
    ]
    form = (pgettext("of a team", "Form"), gettext("The latest results, the newest last"), "")
    return {
        "groups": [(group.number, group.rows) for group in groups_of(published, rows)],
        "columns": headings,
        "key": [*headings, form] if any(row["form"] for row in rows) else headings,
        "stale": published.stale,
        "notes": list(map(words, published.notes)),
    }


def _columns(event: Event, ranking: list[str], is_cup: bool) -> dict[str, tuple[str, str, str]]:
    """A short heading, its meaning and a style, by metric. The score is what fixtures count."""
    scored, conceded = {
        "wins": (gettext("Boards won"), gettext("Boards lost")),
        "games": (gettext("Games won"), gettext("Games lost")),
        "score": (gettext("Score for"), gettext("Score against")),
    }[event.fixture_rules.counts]
    words = Translated()
    columns = {
        "wins": (pgettext("won, in a table", "W"), gettext("Fixtures won"), "num"),
        "draws": (pgettext("drawn, in a table", "D"), gettext("Fixtures drawn"), "num"),
        "losses": (pgettext("lost, in a table", "L"), gettext("Fixtures lost"), "num"),
        "score": (pgettext("score for, in a table", "F"), scored, "num"),
        "against": (pgettext("score against, in a table", "A"), conceded, "num"),
        "difference": (gettext("Diff."), f"{scored} − {conceded}", "num wide-only"),
    }
    for name in (each for each in ranking if each not in USUAL_METRICS):
        columns[name] = (words(METRICS[name].short), words(METRICS[name].name), "num wide-only")
    if not is_cup:
        columns["points"] = (pgettext("points, in a table", "Pts"), gettext("Points"), "num lead")
    return columns


def results_grids(event: Event) -> list[list[GridRow]]:
    """One for each stage or group in which everyone meets, with the teams by name."""
    grids = []
    for stage in (each for each in event.stages.all() if each.kind.meets_everyone):
        lines = fixture_lines(event.scorecards.filter(round__stage=stage))
        met = defaultdict(list)
        for line in lines:
            met[line.home.entry, line.away.entry].append(line)
        for group in _groups(lines):
            teams = sorted(group.values(), key=lambda team: sort_key(team.name))
            grids.append(
                [
                    GridRow(
                        home,
                        [None if away is home else met[home.entry, away.entry] for away in teams],
                    )
                    for home in teams
                ]
            )
    return grids


def is_grid_stacked(rows: list[GridRow]) -> bool:
    lines = (line for row in rows for cell in row.cells for line in cell or ())
    return is_stacked(len(rows), {line.score for line in lines})


def _groups(lines: list[FixtureLine]) -> list[dict[int, TeamSide]]:
    """The teams that fixtures join, by entry."""
    groups: list[dict[int, TeamSide]] = []
    for line in lines:
        joined = {side.entry: side for side in (line.home, line.away)}
        for group in [each for each in groups if each.keys() & joined.keys()]:
            groups.remove(group)
            joined |= group
        groups.append(joined)
    return sorted(groups, key=min)
