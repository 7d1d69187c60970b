"""What a club's page shows: a few events with their leaders, and the rest as lists.

Only those few are looked into, so the queries do not grow with the number of events.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from leagues.core.audience import Audience
from leagues.core.wording import words
from leagues.models import ALL_TIME, UNFINISHED, Club, EntryPlayer, Event, League, Round, Season
from leagues.rules.display import usual_patterns
from leagues.seasons.display.published import season_standings, visible_seasons
from leagues.seasons.display.seasons import total_figures
from leagues.sign_up.display import Offer, offer_of
from leagues.standings.display.leaders import (
    MOST_STILL_IN,
    follows_figures,
    has_results,
    leaders,
    still_in,
    top_rows,
)
from leagues.standings.display.standings import metric_figures
from leagues.standings.services.standings import published_standings
from leagues.teams.display.fixtures import FixtureLine, by_date, fixture_lines
from leagues.web.links import EntryLinks, PlayerLinks
from scoring.standings import METRICS

MOST_RUNNING = 4
MOST_DIVISIONS = 6
MOST_ANNOUNCED = 4
MOST_WON = 4
MOST_FIXTURES = 3
MOST_SEASONS = 2


@dataclass(frozen=True)
class Line:
    rank: int
    name: SafeString
    figure: str


@dataclass(frozen=True)
class Top:
    """The first few of an event or a season. `measure` says what their figures are."""

    lines: list[Line]
    measure: str
    has_results: bool = True
    still_in: int = 0


@dataclass(frozen=True)
class Feature:
    event: Event
    pattern: str
    top: Top | None = None
    offer: Offer | None = None
    fixtures: Sequence[FixtureLine] = ()

    @property
    def is_far_off(self) -> bool:
        """Whether its day and month would mislead without the year."""
        return not 0 <= (self.event.date - timezone.localdate()).days < 300


@dataclass(frozen=True)
class Section:
    features: list[Feature]
    others: list[Event]

    def __bool__(self) -> bool:
        return bool(self.features or self.others)


def listed_events(club: Club) -> QuerySet[Event]:
    events = club.events.filter(public=True, casual=False)
    return events.select_related("division__season__league")


def finished_events(club: Club) -> QuerySet[Event]:
    """The latest first. A team event's own date is only that of its start."""
    rounds = Round.objects.filter(event=OuterRef("pk"), event__fixture__isnull=False)
    last_day = Subquery(rounds.filter(date__isnull=False).order_by("-date").values("date")[:1])
    finished = listed_events(club).filter(published_as_over=True)
    return finished.annotate(ended=Coalesce(last_day, "date")).order_by("-ended", "-id")


class Overview:
    """`winners` are the events to show as the latest won."""

    def __init__(self, club: Club, winners: Sequence[Event]) -> None:
        self._club, self._audience = club, Audience(club, public=True)
        self._link = PlayerLinks(self._audience)
        self.today = today = timezone.localdate(timezone=club.zone)
        # A team event's date is a stand-in until its fixtures are drawn.
        drawn = Exists(Round.objects.filter(event=OuterRef("pk")))
        begun = (Q(date__lte=today) & drawn) | Q(date__lt=today, fixture__isnull=True)
        unfinished = listed_events(club).filter(published_as_over=False)
        running = list(unfinished.filter(begun, division=None))
        to_come = unfinished.exclude(begun).alias(is_dated=Q(division=None) | drawn)
        coming: list[Event] = list(to_come.order_by("-is_dated", "date", "start_time", "id"))
        level = F("division__level").asc(nulls_last=True)
        divisions = list(unfinished.filter(begun).exclude(division=None).order_by(level, "id"))
        self._patterns = usual_patterns([*running, *coming, *divisions, *winners])

        self.running = Section(
            [self._with_leaders(each) for each in running[:MOST_RUNNING]], running[MOST_RUNNING:]
        )
        self.coming = Section(
            [self._announced(each) for each in coming[:MOST_ANNOUNCED]], coming[MOST_ANNOUNCED:]
        )
        self.won = [Feature(each, self._patterns[each.pk], self._top(each)) for each in winners]
        self.leagues = self._leagues(divisions)
        self.seasons = self._seasons()

    @property
    def has_fixtures(self) -> bool:
        sections = [self.running, *(section for _, section in self.leagues)]
        return any(each.fixtures for section in sections for each in section.features)

    def _announced(self, event: Event) -> Feature:
        return Feature(event, self._patterns[event.pk], offer=_offer(event))

    def _with_leaders(self, event: Event) -> Feature:
        fixtures = self._next_fixtures(event) if event.fixture else []
        return Feature(event, self._patterns[event.pk], self._top(event), _offer(event), fixtures)

    def _top(self, event: Event) -> Top:
        published = published_standings(event, public=True)
        left = still_in(published)
        rows = left if 0 < len(left) <= MOST_STILL_IN else leaders(published)
        by_figures = has_results(published) and follows_figures(published)
        metric, figures = next(iter(metric_figures(published).items()))
        members = defaultdict(list)
        held = EntryPlayer.objects.filter(entry__in=[row["entry"] for row in rows])
        for entry, player in held.values_list("entry", "player"):
            members[entry].append(player)

        def name(entry: int, text: str) -> SafeString:
            if len(members[entry]) == 1:
                return self._link(members[entry][0], text)
            return EntryLinks(event)(entry, text)

        lines = [
            Line(
                row["rank"],
                name(row["entry"], row["name"]),
                figures.cell(row["metrics"].get(metric, 0)) if by_figures else "",
            )
            for row in rows
        ]
        measure = words(METRICS[metric].name) if by_figures else ""
        return Top(lines, measure, has_results(published), len(left))

    def _next_fixtures(self, event: Event) -> list[FixtureLine]:
        to_come = event.scorecards.filter(state__in=UNFINISHED, fixture__date__gte=self.today)
        soonest = to_come.order_by("fixture__date", "id").values_list("pk", flat=True)
        chosen = event.scorecards.filter(pk__in=list(soonest[:MOST_FIXTURES]))
        return by_date(fixture_lines(chosen, with_scores=False))

    def _leagues(self, divisions: list[Event]) -> list[tuple[League, Section]]:
        """Each with its divisions and cups that are under way. Top divisions are featured first."""
        leagues = self._club.leagues.filter(seasons__divisions__event__public=True).distinct()
        sections = {league: Section([], []) for league in leagues}
        for number, event in enumerate(divisions):
            section = sections[event.division.season.league]
            if number < MOST_DIVISIONS:
                section.features.append(self._with_leaders(event))
            else:
                section.others.append(event)
        return list(sections.items())

    def _seasons(self) -> list[tuple[Season, Top]]:
        """Those with ranks that run today; or else the last one that is over, or all time."""
        begun = list(visible_seasons(self._audience).exclude(starts__gt=self.today))
        own = [each for each in begun if each.slug != ALL_TIME]
        current = [each for each in own if not each.ends or each.ends >= self.today]
        over = [each for each in own if each not in current]
        for seasons in (current[:MOST_SEASONS], over[:1], [e for e in begun if e not in own]):
            tops = [(season, self._top_of_season(season)) for season in seasons]
            if ranked := [(season, top) for season, top in tops if top.lines]:
                return ranked
        return []

    def _top_of_season(self, season: Season) -> Top:
        standings = season_standings(self._audience, season)
        ranked, figures = [row for row in standings.rows if row["rank"]], total_figures(standings)
        lines = [
            Line(row["rank"], self._link(row["player"], row["name"]), figures.cell(row["total"]))
            for row in top_rows(ranked)
        ]
        return Top(lines, gettext("Points"))


def _offer(event: Event) -> Offer | None:
    return None if event.sign_up == Event.SigningUp.OFF else offer_of(event)
