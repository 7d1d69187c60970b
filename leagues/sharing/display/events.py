"""Previews of an event and of a scorecard."""

from dataclasses import replace
from datetime import date
from typing import Any

from django.http import Http404
from django.utils import timezone
from django.utils.formats import date_format, time_format
from django.utils.translation import gettext

from leagues.core.numbers import short_number
from leagues.core.wording import words
from leagues.models import Event, Fixture, Scorecard
from leagues.scorecards.display.score_sheet import ScoreSheet, score_sheet
from leagues.scorecards.services.opening import open_scorecard
from leagues.sharing.display.preview import Line, Preview, dotted
from leagues.standings.display.leaders import (
    MOST_STILL_IN,
    follows_figures,
    has_results,
    leaders,
    still_in,
)
from leagues.standings.display.standings import metric_figures, shown_metrics, stage_tabs
from leagues.standings.services.standings import PublishedStandings, published_standings
from scoring.standings import METRICS

State = Scorecard.State


def event_preview(event: Event, stage: int | None = None) -> Preview:
    """The leaders, of one stage if that has a single table. Before play, when and where."""
    published = published_standings(event, public=True, stage=stage)
    if stage and (_has_groups(published) or not has_results(published)):
        return event_preview(event)
    preview = standings_preview(event, published)
    return replace(preview, heading=stage_name(event, stage) or preview.heading)


def standings_preview(event: Event, published: PublishedStandings) -> Preview:
    game = words(event.rules.game.name)
    season = event.division.season.title if hasattr(event, "division") else ""
    if not has_results(published):
        return _announcement(event, dotted([season, game]), is_drawn=bool(published.rounds))
    if left := still_in(published):
        heading, lines, column = gettext("Still in"), _names_or_count(left), ""
    else:
        heading = gettext("Final standings") if published.over else gettext("In the lead")
        lines, column = _leading_lines(published)
    subtitle = [season, game] if event.fixture else [game, date_format(event.date), event.venue]
    return Preview(event.name, dotted(subtitle), heading, lines, column)


def stage_name(event: Event, stage: int | None) -> str:
    return dict(stage_tabs(list(event.stages.all()))).get(stage, "") if stage else ""


def _has_groups(published: PublishedStandings) -> bool:
    return len({row["group"] for row in published.rows}) > 1


def _leading_lines(published: PublishedStandings) -> tuple[tuple[Line, ...], str]:
    """And the name of their figures. They have none where the order is not by a figure."""
    if not (rows := leaders(published)):
        return level_at_the_top(sum(row["rank"] == 1 for row in published.rows)), ""
    if not follows_figures(published):
        return tuple(Line(row["name"], row["rank"], "", row["rank"] == 1) for row in rows), ""
    ((metric, written),) = metric_figures(published, shown_metrics(published)[:1]).items()
    lines = (
        Line(row["name"], row["rank"], written(row["metrics"].get(metric, 0)), row["rank"] == 1)
        for row in rows
    )
    return tuple(lines), words(METRICS[metric].short)


def _names_or_count(rows: list[dict[str, Any]]) -> tuple[Line, ...]:
    if len(rows) > MOST_STILL_IN:
        return (Line(gettext("Entries: %(count)s") % {"count": len(rows)}),)
    return tuple(Line(row["name"]) for row in rows)


def level_at_the_top(count: int) -> tuple[Line, ...]:
    """For more than can be named."""
    return (Line(gettext("%(count)s share first place") % {"count": count}),) if count else ()


def _announcement(event: Event, subtitle: str, *, is_drawn: bool) -> Preview:
    day: date | None = event.date
    if event.fixture:  # Its own date is a stand-in.
        day = event.rounds.order_by("date").values_list("date", flat=True).first()
    today = timezone.localdate(timezone=event.club.zone)
    is_to_come = not event.published_as_over and (
        not day or day > today or (day == today and not is_drawn)
    )
    lines = [Line(text) for text in (day and _when(event, day), event.venue) if text]
    heading = gettext("Coming up") if is_to_come else gettext("No results yet")
    return Preview(event.name, subtitle, heading, tuple(lines))


def _when(event: Event, day: date) -> str:
    start = event.start_time and time_format(event.start_time)
    return dotted([date_format(day, "l"), date_format(day), start])


def scorecard_preview(event: Event, scorecard: int) -> Preview:
    if not event.scorecards.filter(pk=scorecard).exists():
        raise Http404
    sheet = score_sheet(open_scorecard(scorecard), public=True)
    stored = sheet.scorecard
    if len(sheet.columns) == 2:
        place = stored.board_name if event.fixture else stored
        title, subtitle = sheet.teams, dotted([event.name, stored.drawn_round_name, place])
    else:
        title, subtitle = dotted([event.name, stored]), stored.drawn_round_name
    heading = stored.get_state_display()
    if stored.state == State.TO_PLAY:
        return Preview(title, subtitle, heading, _fixture_to_come(event, sheet.opened.details))
    is_won = stored.state == State.FINISHED and sum(side.won for side in sheet.columns) == 1
    if is_won:
        heading = gettext("Won by %(name)s") % {"name": sheet.winners}
    figures, column = _scores(sheet)
    lines = (
        Line(side.name, None, gettext("absent") if side.absent else figure, is_won and side.won)
        for side, figure in zip(sheet.columns, figures, strict=True)
    )
    return Preview(title, subtitle, heading, tuple(lines), column if any(figures) else "")


def _scores(sheet: ScoreSheet) -> tuple[list[str], str]:
    sides = sheet.columns
    if sheet.scorecard.is_fixture:
        totals = sheet.scored.match.totals
        return [short_number(each) if sheet.fixture_score else "" for each in totals], ""
    if sheet.several_games and any(side.games for side in sides):
        return [str(side.games) for side in sides], gettext("Games won")
    figures = ["" if side.total is None else short_number(side.total) for side in sides]
    return figures, gettext("Points still needed") if sheet.counts_down else gettext("Score")


def _fixture_to_come(event: Event, details: Fixture) -> tuple[Line, ...]:
    when = _when(event, details.date) if details.date and not details.postponed else details.when
    where = details.venue and dotted([details.venue.name, details.venue.address])
    return tuple(Line(text) for text in (when, where) if text)
