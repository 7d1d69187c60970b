"""Published standings, laid out for `standings/rows.html` and as JSON."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, groupby, repeat
from typing import Any

from django.core.paginator import Page, Paginator
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from leagues.core.numbers import Figures
from leagues.core.wording import Translated
from leagues.models import Event, Stage
from leagues.standings.display.leaders import is_ranked, rows_to_show
from leagues.standings.services.standings import PublishedStandings, published_standings
from leagues.web.links import EntryLinks
from scoring.formats.registry import FORMATS
from scoring.standings import METRICS, Metric

# Won less lost: these carry a sign, so that nobody reads them as a count.
BALANCES = ("difference", "games")
ACROSS_GROUPS = ("ranked_by_group", "ranked_by_stage")
ROWS_PER_PAGE = 500


@dataclass(frozen=True)
class Group:
    number: int | None
    rows: list[dict[str, Any]]
    is_bracket_under_way: bool = False

    @property
    def parts(self) -> list[tuple[str, list[dict[str, Any]]]]:
        """The rows under their headings, if they need any."""
        if not self.is_bracket_under_way:
            return [("", self.rows)]
        return [
            (gettext("Still in") if is_in else gettext("No longer in"), list(rows))
            for is_in, rows in groupby(self.rows, key=lambda row: row["rank"] is None)
        ]


@dataclass(frozen=True)
class StandingsTable:
    published: PublishedStandings
    columns: list[tuple[Metric, str]]
    groups: list[Group]
    has_lives: bool
    notes: list[str]
    figures: dict[str, Figures]
    guests: list[dict[str, Any]]
    page: Page[dict[str, Any]] | None = None

    def paged(self, number: str | None) -> "StandingsTable":
        """Guests come after the last rank. Figures are written alike on every page."""
        page = Paginator(rows_to_show(self.published), ROWS_PER_PAGE).get_page(number)
        guests = [] if page.has_next() else self.guests
        return replace(self, groups=groups_of(self.published, page), guests=guests, page=page)

    @property
    def entries(self) -> set[int]:
        """Those whose rows are shown."""
        shown = chain(*(group.rows for group in self.groups), self.guests)
        return {row["entry"] for row in shown}

    @property
    def key(self) -> list[tuple[str, str, str]]:
        """For `web/key.html`."""
        words = Translated()
        named = [(words(each.short), words(each.name), style) for each, style in self.columns]
        return [(short, name, style) for short, name, style in named if short != name]


def standings_table(published: PublishedStandings) -> StandingsTable:
    words = Translated(entries=published.names)
    # A phone has room for the metric that ranks and its first two tie-breaks.
    styles = chain(["num lead", "num", "num"], repeat("num wide-only"))
    figures = metric_figures(published)
    has_lives = any(row["lives"] is not None for row in published.rows + published.guests)
    return StandingsTable(
        published=published,
        columns=[(METRICS[name], style) for name, style in zip(figures, styles, strict=False)],
        groups=groups_of(published, rows_to_show(published)),
        has_lives=has_lives,
        notes=[words(note) for note in published.notes],
        figures=figures,
        guests=published.guests,
    )


def groups_of(published: PublishedStandings, rows: Iterable[dict[str, Any]]) -> list[Group]:
    """A table for each group of a stage. Overall ranks run across the groups, in one table."""
    is_across = any(note.code in ACROSS_GROUPS for note in published.notes)
    by_group = groupby(rows, key=lambda row: None if is_across else row["group"])
    groups = [(key, list(own)) for key, own in by_group]
    return [Group(key, own, own[0]["rank"] is None) for key, own in groups]


def lives_left(event: Event) -> dict[int, int]:
    """By entry. Empty unless the event is played for lives."""
    if not any(stage.kind.counts_lives for stage in event.stages.all()):
        return {}
    published = published_standings(event, public=False)
    rows = published.rows + published.guests
    return {row["entry"]: row["lives"] for row in rows if row["lives"] is not None}


def stage_tabs(stages: Sequence[Stage]) -> list[tuple[int, str]]:
    """Numbers and labels. An unnamed stage goes by its format, unless another shares that."""
    formats = [stage.format for stage in stages]

    def label(stage: Stage) -> str:
        if stage.name or formats.count(stage.format) > 1:
            return str(stage)
        return Translated()(FORMATS[stage.format].name)

    if len(stages) > 1:
        return [(stage.number, label(stage)) for stage in stages]
    # A lone stage differs from the overall table only by its groups.
    in_groups = (stage for stage in stages if stage.format_options.get("groups", 1) > 1)
    return [(stage.number, gettext("Groups")) for stage in in_groups]


def shown_metrics(published: PublishedStandings) -> list[str]:
    ranked_by = [name for name in published.ranking if name != "lot"]
    return list(dict.fromkeys([*ranked_by, "points", "score"]))


def metric_figures(
    published: PublishedStandings, names: Iterable[str] | None = None
) -> dict[str, Figures]:
    """How each metric is written wherever these standings show; by default, the shown ones."""
    rows = published.rows + published.guests
    return {
        name: Figures(
            (row["metrics"].get(name, 0) for row in rows),
            places=1 if name == "average" else None,
            signed=name in BALANCES,
        )
        for name in (shown_metrics(published) if names is None else names)
    }


def table_rows(table: StandingsTable, rows: list[dict[str, Any]], link: EntryLinks) -> SafeString:
    """Built here because a template loop is ten times slower, and every result redraws them."""
    words = Translated(entries=table.published.names)
    columns = [
        (name, style, cache(figures.cell))
        for (name, figures), (_, style) in zip(table.figures.items(), table.columns, strict=True)
    ]
    withdrawn = f' <span class="tag">{escape(gettext("withdrawn"))}</span>'
    lines, has_ranks = [], is_ranked(table.published)
    for row in rows:
        why = (
            row["separated_by"]
            and f'<small class="why">{escape(words(row["separated_by"]))}</small>'
        )
        cells = "".join(
            f'<td class="{style}">{cell(row["metrics"].get(name, 0))}</td>'
            for name, style, cell in columns
        )
        lives = f'<td class="num">{row["lives"] or 0}</td>' if table.has_lives else ""
        lines.append(
            f'<tr><td class="rank">{(has_ranks and row["rank"]) or "–"}</td><th scope="row">'
            f"{link(row['entry'], row['name'])}"
            f"{withdrawn if row['withdrawn'] else ''}{why or ''}</th>{lives}"
            f'{cells}<td class="num wide-only">{row["played"]}</td></tr>'
        )
    return mark_safe("\n".join(lines))


def describe_standings(published: PublishedStandings) -> dict[str, Any]:
    words = Translated(entries=published.names)
    return {
        "stale": published.stale,
        "ranking": published.ranking,
        "rows": [
            row | {"separated_by": row["separated_by"] and words(row["separated_by"])}
            for row in published.rows
        ],
        "guests": published.guests,
        "notes": list(map(words, published.notes)),
        "live": [{key: each[key] for key in each if key != "slot"} for each in published.live],
    }
