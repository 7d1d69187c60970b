"""A chart for `web/chart.html`, with its figures as a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext

from leagues.core.wording import format_number
from leagues.web.charts import Chart, Series

MOST_TABLE_ROWS = 40


@dataclass(frozen=True)
class Figure:
    """`summary` is what a screen audience says in place of the picture."""

    title: str
    summary: str
    chart: Chart
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    remark: str = ""


def season_points(value: float) -> str:
    return format_number(round(value, 2))


def summary_of(series: Sequence[Series]) -> str:
    ends = "; ".join(f"{each.label}: {season_points(each.points[-1][1])}" for each in series)
    return gettext("A line for each player. The lines end at these totals. %(totals)s") % {
        "totals": ends
    }


def day_in_words(day: date) -> str:
    return date_format(day, "DATE_FORMAT")


def sampled(rows: list[list[str]]) -> list[list[str]]:
    return rows[:: -(len(rows) // MOST_TABLE_ROWS + 1)][::-1]
