"""A chart for `web/chart.html`, with its figures as a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext

from leagues.core.numbers import Figures, short_number
from leagues.web.charts import Chart, Line, Series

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
    # Where the lines end, if a table beside the chart has written that already.
    ends: Sequence[str] = ()

    @property
    def legend(self) -> list[tuple[Line, str]]:
        lines = self.chart.lines
        return list(
            zip(lines, self.ends or last_figures([line.last for line in lines]), strict=True)
        )


def last_figures(lasts: Sequence[float]) -> list[str]:
    return list(map(Figures(lasts), lasts))


def uncertainty(deviation: float) -> str:
    """Two standard deviations to either side."""
    return f"± {short_number(2 * deviation, places=0)}"


def summary_of(series: Sequence[Series], ends: Sequence[str] = ()) -> str:
    ends = ends or last_figures([each.points[-1][1] for each in series])
    totals = "; ".join(f"{each.label}: {end}" for each, end in zip(series, ends, strict=True))
    return gettext("A line for each player. The lines end at these totals. %(totals)s") % {
        "totals": totals
    }


def day_in_words(day: date) -> str:
    return date_format(day, "DATE_FORMAT")


def sampled(rows: list[list[str]]) -> list[list[str]]:
    return rows[:: -(len(rows) // MOST_TABLE_ROWS + 1)][::-1]
