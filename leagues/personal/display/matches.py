"""A player's own matches and fixtures, under the names that the public sees."""

from dataclasses import dataclass, replace
from datetime import date

from django.db.models import F
from django.utils import timezone

from leagues.models import UNFINISHED, Event, Player, Scorecard
from leagues.rounds.display.draws import current_round
from leagues.rounds.services.challenges import Deadline, deadline
from leagues.scorecards.display.describing import who_wins
from leagues.scorecards.display.score_sheet import ScoreSheet, score_sheet
from leagues.scorecards.services.calling_off import may_call_off
from leagues.scorecards.services.opening import open_scorecards
from leagues.scorecards.services.reports import TIME_TO_DISPUTE, Rights, rights_of, seats_of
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
        columns = [replace(c, name=n) for c, n in zip(self.sheet.columns, self.names, strict=True)]
        return who_wins(replace(self.sheet, columns=columns), self.sheet.scored.winners)

    @property
    def reported_by(self) -> str:
        side = self.scorecard.handed_in_by
        return "" if side is None else self.names[side]

    @property
    def has_won(self) -> bool:
        return self.sheet.opened.sheet.has_won(self.rights.side)


def open_matches(player: Player) -> list[OwnMatch]:
    """Those that want an answer come first, then tonight's, then the postponed and the later."""
    seats = seats_of(player).filter(gone=False, scorecard__state__in=UNFINISHED)
    found = Scorecard.objects.filter(pk__in=seats.values("scorecard"), event__finished_at=None)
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
    """The last few, and any further ones that an opponent reported and they may still dispute."""
    seats = seats_of(player).filter(scorecard__state=State.FINISHED, scorecard__round__isnull=False)
    ids = seats.order_by("-scorecard__played_at", "-scorecard_id").values_list(
        "scorecard", flat=True
    )
    reported = ids.filter(
        scorecard__handed_in_by__isnull=False,
        scorecard__log__at__gt=timezone.now() - TIME_TO_DISPUTE,
    ).exclude(scorecard__handed_in_by=F("side"))
    shown = [*ids[:MOST_RESULTS], *reported.distinct()[:MOST_OPEN]]
    return _own(player, list(dict.fromkeys(shown)))


def next_fixtures(player: Player) -> list[FixtureLine]:
    teams = player.signings.filter(left=None).values("team")
    to_come = Scorecard.objects.matches().filter(
        seats__entry__team__in=teams,
        state__in=(State.TO_PLAY, State.PLAYING),
        event__finished_at=None,
    )
    return by_date(fixture_lines(to_come))[:MOST_FIXTURES]


def _own(player: Player, ids: list[int]) -> list[OwnMatch]:
    matches = []
    for opened in open_scorecards(Scorecard.objects.filter(pk__in=ids)):
        scorecard = opened.scorecard
        rights = rights_of(player, scorecard)
        sheet = score_sheet(opened, public=True)
        matches.append(OwnMatch(sheet, rights, may_call_off(opened, player), deadline(scorecard)))
    return sorted(matches, key=lambda match: ids.index(match.scorecard.pk))
