"""Fixtures as lines of a list, for pages, paper, calendars and downloads."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from django.db.models import Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext

from leagues.core.names import sort_key
from leagues.core.records import load_tables_of
from leagues.models import UNFINISHED, Event, Fixture, Round, Scorecard, Seat, SitOut, Snapshot
from leagues.models.rounds import RoundNames
from leagues.scorecards.display.boards import dashed
from leagues.standings.services.standings import NOT_BEGUN
from scoring.fixtures.score import awaits_decision, is_level_cup_tie
from scoring.sheet import Sheet

State = Scorecard.State


@dataclass(frozen=True)
class TeamSide:
    entry: int
    team: int
    name: str
    venue: int | None
    won: bool


@dataclass(frozen=True)
class FixtureLine:
    """It has a `sheet` once it has begun."""

    event: Event
    round: Round
    round_name: str
    details: Fixture
    home: TeamSide
    away: TeamSide
    sheet: Sheet | None
    is_struck_out: bool

    @property
    def id(self) -> int:
        return self.details.scorecard_id

    @property
    def state(self) -> str:
        return self.details.scorecard.state

    @property
    def address(self) -> str:
        return f"{self.event.get_absolute_url()}scorecards/{self.id}/"

    @property
    def totals(self) -> Sequence[float]:
        return self.sheet.match.totals if self.sheet and self.sheet.match.game_totals else ()

    @property
    def score(self) -> str:
        return dashed(self.totals)

    @property
    def is_open(self) -> bool:
        return self.state in UNFINISHED and not self.event.finished_at

    @property
    def is_overdue(self) -> bool:
        day, today = self.details.date, timezone.localdate(timezone=self.event.club.zone)
        return self.is_open and day is not None and day < today

    @property
    def is_disputed(self) -> bool:
        return self.details.scorecard.disputed_by is not None

    @property
    def needs_decision(self) -> bool:
        return self.sheet is not None and awaits_decision(self.sheet)

    @property
    def is_under_way(self) -> bool:
        return self.state == State.PLAYING and not (self.is_overdue or self.needs_decision)

    @property
    def plain_date(self) -> date | None:
        """Unless the remark gives it."""
        return None if self.remark == self.details.when else self.details.date

    @property
    def remark(self) -> str:
        """Whatever sets it apart from a plain result or a fixture to come."""
        if self.is_disputed:
            return gettext("Disputed")
        if self.is_struck_out:
            return gettext("Struck out")
        if self.needs_decision:
            return gettext("Level, to be decided")
        if self.state in (State.CANCELLED, State.HANDED_IN):
            return str(State(self.state).label)
        if self.sheet and is_level_cup_tie(self.sheet):
            winner = self.home if self.home.won else self.away
            return gettext("%(team)s wins the tie") % {"team": winner.name}
        if self.sheet and self.sheet.outcome:
            return gettext("Walkover") if self.sheet.outcome.is_walkover else ""
        if self.is_overdue:
            return gettext("Result awaited")
        if self.details.postponed:
            return self.details.when
        return str(State.PLAYING.label) if self.state == State.PLAYING else ""


@dataclass(frozen=True)
class MatchDay:
    """A round's fixtures, and the names of the teams without one."""

    round: Round
    name: str
    lines: list[FixtureLine]
    free: list[str]


def fixture_lines(chosen: QuerySet[Scorecard], *, with_scores: bool = True) -> list[FixtureLine]:
    """The standing fixtures among these scorecards, by event, round and table."""
    fixtures = Fixture.objects.filter(pk__in=chosen.values("pk"), scorecard__round__isnull=False)
    rows = list(
        fixtures.select_related("scorecard", "venue").order_by(
            "scorecard__event", "scorecard__round__number", "scorecard__table"
        )
    )
    of_events = Event.objects.filter(pk__in={row.scorecard.event_id for row in rows})
    events = of_events.select_related("club", "division__season__league").in_bulk()
    rounds = Round.objects.filter(event__in=events).defer("plan", "warnings").in_bulk()
    round_names = {pk: RoundNames(pk) for pk in events}
    sheets, struck_out = {}, set()
    if with_scores:
        begun = fixtures.exclude(scorecard__state__in=NOT_BEGUN).values("pk")
        sheets = {t.id: t.sheet for t in load_tables_of(list(events.values()), pk__in=begun)}
        published = Snapshot.objects.filter(event__in=events).values_list("data__struck_out")
        struck_out = {pk for (ids,) in published for pk in ids or ()}
    sides = _sides(fixtures, sheets)
    return [
        FixtureLine(
            events[scorecard.event_id],
            round_,
            round_names[scorecard.event_id].of(round_.number, scorecard.slot),
            row,
            sides[row.pk][0],
            sides[row.pk][1],
            sheets.get(row.pk),
            row.pk in struck_out,
        )
        for row in rows
        for scorecard in [row.scorecard]
        for round_ in [rounds[scorecard.round_id or 0]]
    ]


def _sides(fixtures: QuerySet[Fixture], sheets: dict[int, Sheet]) -> dict[int, list[TeamSide]]:
    seats = Seat.objects.filter(scorecard__in=fixtures.values("pk")).order_by("side")
    of_team = ("entry__team", "entry__team_name", "entry__team__name", "entry__team__venue")
    sides = defaultdict(list)
    for pk, side, entry, *about in seats.values_list("scorecard", "side", "entry", *of_team):
        team, own_name, name, venue = about
        won = pk in sheets and sheets[pk].has_won(side)
        sides[pk].append(TeamSide(entry, team, own_name or name, venue, won))
    return sides


def match_days(lines: Sequence[FixtureLine]) -> list[MatchDay]:
    free = defaultdict(list)
    byes = SitOut.objects.filter(round__in={line.round.pk for line in lines})
    playing = byes.filter(entry__withdrawn_in=None)
    for round_, own_name, name in playing.values_list(
        "round", "entry__team_name", "entry__team__name"
    ):
        free[round_].append(own_name or name)
    by_round = (list(group) for _, group in groupby(lines, key=lambda line: line.round))
    return [
        MatchDay(own[0].round, own[0].round_name, own, sorted(free[own[0].round.pk], key=sort_key))
        for own in by_round
    ]


def by_date(lines: Iterable[FixtureLine]) -> list[FixtureLine]:
    """Those without a day come last."""
    return sorted(lines, key=lambda line: (line.details.date or date.max, line.id))


def round_in_play(event: Event) -> int:
    """The number of the first round with a fixture today or later, or else of the last."""
    today = timezone.localdate(timezone=event.club.zone)
    rounds = event.rounds.values_list("number", flat=True)
    to_come = rounds.filter(date__gte=today, scorecards__state__in=UNFINISHED)
    return to_come.first() or rounds.last() or 0


def lately(event: Event) -> list[tuple[str, list[FixtureLine]]]:
    """Under headings: what has begun, the round of the latest result, and the next to play."""
    fixtures = event.scorecards.matches().filter(round__isnull=False)
    finished, to_play = (fixtures.filter(state=each) for each in (State.FINISHED, State.TO_PLAY))
    latest = finished.order_by("-played_at", "-round__number").values("round")[:1]
    shown = (
        fixtures.filter(state__in=(State.PLAYING, State.HANDED_IN))
        | finished.filter(round=Subquery(latest))
        | to_play.filter(Q(round__number=round_in_play(event)) | Q(fixture__postponed=True))
    )
    lines = [
        line
        for line in by_date(fixture_lines(shown))
        if line.is_open or line.state == State.FINISHED
    ]
    playing, results, coming = list[FixtureLine](), list[FixtureLine](), list[FixtureLine]()
    for line in lines:
        if line.state == State.TO_PLAY or line.details.postponed:
            coming.append(line)
        else:
            (playing if line.is_under_way else results).append(line)
    headings = (gettext("Playing now"), gettext("Latest results"), gettext("Next fixtures"))
    return [each for each in zip(headings, (playing, results, coming), strict=True) if each[1]]
