"""A player's own matches and fixtures, under the names that the public sees."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet

from leagues.models import UNFINISHED, Event, Player, Scorecard
from leagues.rounds.display.draws import current_round
from leagues.rounds.services.challenges import Deadline, deadline
from leagues.scorecards.display.describing import who_wins
from leagues.scorecards.display.score_sheet import ScoreSheet, score_sheet
from leagues.scorecards.services.calling_off import may_call_off
from leagues.scorecards.services.opening import open_scorecards
from leagues.scorecards.services.reports import Rights, rights_of, seats_of
from leagues.teams.display.fixtures import FixtureLine, by_date, fixture_lines

MOST_OPEN = 12
MOST_RESULTS = 5
MOST_FIXTURES = 3
State = Scorecard.State


@dataclass(frozen=True)
class OwnMatch:
    """Only a challenge is `due` by a day."""

    sheet: ScoreSheet
    rights: Rights
    may_call_off: bool
    due: Deadline | None

    @property
    def scorecard(self) -> Scorecard:
        return self.sheet.scorecard

    @property
    def is_drawn(self) -> bool:
        return self.scorecard.round is not None and self.scorecard.round.stage.kind.has_draw

    @property
    def names(self) -> list[str]:
        """By side. A board's are its players', not their teams'."""
        sheet = self.sheet
        return sheet.boards[0].players if sheet.boards else [each.name for each in sheet.columns]

    @property
    def opponents(self) -> list[str]:
        return [name for side, name in enumerate(self.names) if side != self.rights.side]

    @property
    def partners(self) -> str:
        """The player's own side, if they are not alone on it."""
        own = self.names[self.rights.side]
        return own if " & " in own else ""

    @property
    def verdict(self) -> str:
        return who_wins(self.sheet, self.sheet.opened.sheet.winners)

    @property
    def has_won(self) -> bool:
        return self.sheet.opened.sheet.has_won(self.rights.side)


def open_matches(player: Player) -> list[OwnMatch]:
    """Those that want an answer come first, then tonight's, then the postponed and the later."""
    seats = seats_of(player).filter(gone=False, scorecard__state__in=UNFINISHED)
    found = _standing(seats.values("scorecard")).filter(event__finished_at=None)
    rows = list(found.values_list("pk", "event", "round__number", "round__date", "state"))
    events = Event.objects.filter(pk__in={row[1] for row in rows})
    now = {event.pk: round_.number for event in events if (round_ := current_round(event))}

    def urgency(row: tuple[int, int, int, date, str]) -> tuple[object, ...]:
        pk, event, number, day, state = row
        if number == now[event]:
            return state != State.HANDED_IN, 0, state == State.WAITING, -day.toordinal(), -pk
        return state != State.HANDED_IN, 1, number

    return _own(player, [row[0] for row in sorted(rows, key=urgency)[:MOST_OPEN]])


def latest_results(player: Player) -> list[OwnMatch]:
    found = _standing(seats_of(player).values("scorecard")).filter(state=State.FINISHED)
    latest = found.order_by("-played_at", "-pk").values_list("pk", flat=True)
    return _own(player, list(latest[:MOST_RESULTS]))


def next_fixtures(player: Player) -> list[FixtureLine]:
    teams = player.signings.filter(left=None).values("team")
    to_come = Scorecard.objects.matches().filter(
        seats__entry__team__in=teams,
        state__in=(State.TO_PLAY, State.PLAYING),
        event__finished_at=None,
    )
    return by_date(fixture_lines(to_come))[:MOST_FIXTURES]


def _standing(ids: QuerySet[Any, Any]) -> QuerySet[Scorecard]:
    return Scorecard.objects.filter(pk__in=ids, round__isnull=False)


def _own(player: Player, ids: list[int]) -> list[OwnMatch]:
    matches = []
    for opened in open_scorecards(Scorecard.objects.filter(pk__in=ids)):
        scorecard = opened.scorecard
        rights = rights_of(player, scorecard)
        sheet = score_sheet(opened, public=True)
        matches.append(OwnMatch(sheet, rights, may_call_off(opened, player), deadline(scorecard)))
    return sorted(matches, key=lambda match: ids.index(match.scorecard.pk))
