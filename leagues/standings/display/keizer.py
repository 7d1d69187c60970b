"""How each Keizer score adds up."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.http import Http404
from django.utils.translation import gettext

from leagues.core.naming import entry_names
from leagues.core.numbers import Figures, short_number
from leagues.core.records import load_for_ranking
from leagues.models import Event
from scoring.formats.keizer import DRAWN, WON, Credit, Reckoning


@dataclass(frozen=True)
class Valued:
    """`value` is the one that the scores use, and `next_value` what the score has earned."""

    entry: int
    name: str
    guest: bool
    value: int
    score: Fraction
    next_value: int


@dataclass(frozen=True)
class Term:
    """A `share` of one entry's `value`."""

    entry: int
    share: Fraction
    value: int
    text: str

    @property
    def sum(self) -> str:
        if self.share in (0, 1):
            return str(self.share * self.value)
        return f"{short_number(self.share)} × {self.value}"


@dataclass(frozen=True)
class Line:
    """`points` are the mean of the `terms`."""

    kind: str
    round: int | None
    scorecard: int | None
    terms: list[Term]
    remark: str
    points: Fraction


class KeizerDisplay:
    """Of one stage, by default the latest with values. Raises `Http404` if there is none."""

    def __init__(self, event: Event, *, public: bool, stage: int | None = None) -> None:
        record = load_for_ranking(event)
        self.stages = [each for each in record.stages if each.format.values_places]
        begun = [each for each in self.stages if each.plain.entrants] or self.stages[:1]
        found = [each for each in self.stages if each.row.number == stage] if stage else begun
        if not found:
            raise Http404
        self.stage, self.names = found[-1], entry_names(event, public=public)
        self._reckoning = reckoning = Reckoning(self.stage.plain)
        guests = self.stage.plain.guests
        self.rows = [
            Valued(e, self.names[e], e in guests, reckoning.values[e], reckoning.scores[e], value)
            for e, value in reckoning.next_values.items()
        ]

    @cached_property
    def scores(self) -> Figures:
        return Figures(row.score for row in self.rows)

    @property
    def last_round(self) -> int | None:
        return self.stage.rounds[-1].number if self.stage.rounds else None

    @property
    def is_provisional(self) -> bool:
        return not all(round_.is_complete for round_ in self.stage.plain.rounds)

    def row(self, entry: int) -> Valued:
        for row in self.rows:
            if row.entry == entry:
                return row
        raise Http404

    def lines(self, entry: int) -> list[Line]:
        return list(map(self._line, self._reckoning.credits[entry]))

    def _line(self, credit: Credit) -> Line:
        values = self._reckoning.values
        terms = [
            Term(
                entry, share, values[entry], _term(credit.kind, share) % {"name": self.names[entry]}
            )
            for entry, share in credit.shares
        ]
        remarks = {
            "absent": gettext("Absent"),
            "over_limit": gettext("Excused, but beyond the limit"),
        }
        is_mean = len(terms) > 1 and credit.kind != "open"
        mean = gettext("The mean of these %(count)s") % {"count": len(terms)} if is_mean else ""
        remark, points = remarks.get(credit.kind, mean), self._reckoning.worth(credit)
        return Line(credit.kind, credit.round, credit.table, terms, remark, points)


def _term(kind: str, share: Fraction) -> str:
    if kind in ("own", "bye", "excused"):
        own = {"own": gettext("Own value"), "bye": gettext("Bye"), "excused": gettext("Excused")}
        return own[kind]
    if kind == "open":
        return gettext("No result yet against %(name)s")
    if share == WON:
        is_walkover = kind == "walkover"
        return gettext("Walkover against %(name)s") if is_walkover else gettext("Beat %(name)s")
    return gettext("Drew with %(name)s") if share == DRAWN else gettext("Lost to %(name)s")
