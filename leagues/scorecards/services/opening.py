"""A scorecard with all that it takes to show or change it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model, OuterRef, Q, QuerySet, Subquery
from django.http import Http404

from games.errors import Refusal
from leagues.core.loading import columns_of, read_scorecards
from leagues.core.records import line_ups
from leagues.core.versions import consistent_read
from leagues.models import UNFINISHED, Event, Fixture, Round, Scorecard, Seat, Stage
from scoring.fixtures.score import fixture_sheet
from scoring.rescoring import readable_part
from scoring.sheet import Sheet, read_sheet
from scoring.sides import by_side

State = Scorecard.State
Row = TypeVar("Row", bound=Model)

SCORECARD, EVENT, SEAT = columns_of(Scorecard), columns_of(Event), columns_of(Seat)
# A round's plan and warnings are large in big events, and would slow every save.
ROUND = columns_of(Round, "plan", "warnings")
STAGE = columns_of(Stage, "format_options", "ranking", "lineup")
COLUMNS = (
    *SCORECARD,
    *(f"event__{name}" for name in EVENT),
    *(f"round__{name}" for name in ROUND),
    *(f"round__stage__{name}" for name in STAGE),
    Subquery(Round.objects.filter(event=OuterRef("event")).order_by("-number").values("pk")[:1]),
)


@dataclass(eq=False)
class OpenScorecard:
    """A scorecard with its seats and the facts of its deals.

    A fixture comes with its `boards` in order, and a board with its `players` by side.
    """

    scorecard: Scorecard
    seats: list[Seat]
    deals: list[Any]
    _sheet: Sheet | None = field(default=None, repr=False)
    boards: list["OpenScorecard"] = field(default_factory=list)
    players: Sequence[Sequence[int]] = ()
    # As it was when the scorecard was read.
    is_in_last_round: bool = False

    @property
    def details(self) -> Fixture:
        """Of a fixture."""
        return self.scorecard.fixture

    @property
    def awaits_confirmation(self) -> bool:
        """Of a fixture: its score is complete, and does not count yet."""
        return self.sheet.match.finished and self.scorecard.state in UNFINISHED

    @property
    def has_begun(self) -> bool:
        """Whether it has facts of its own."""
        return bool(self.deals or self.scorecard.result)

    @property
    def entries(self) -> list[int]:
        return [seat.entry_id for seat in self.seats]

    @property
    def sides(self) -> list[list[int]]:
        return by_side(self.entries, (seat.side for seat in self.seats))

    @property
    def first_seats(self) -> list[Seat]:
        """One for each side. It holds the side's deck, and tells whether the side has left."""
        return [seat for seat in self.seats if not seat.position]

    @property
    def has_partners(self) -> bool:
        return any(seat.position for seat in self.seats)

    def seats_with(self, entry: int) -> list[Seat]:
        """Those of the entry's side. Empty if it is not at this table."""
        side = next((seat.side for seat in self.seats if seat.entry_id == entry), None)
        return [seat for seat in self.seats if seat.side == side]

    @property
    def sheet(self) -> Sheet:
        return self._sheet or self.replay()

    def replay(self, *, stop_at_end: bool = False) -> Sheet:
        scorecard, rules, sides = self.scorecard, self.scorecard.event.rules, len(self.first_seats)
        if scorecard.is_fixture:
            standing = (each for each in self.boards if each.scorecard.state != State.VOID)
            self._sheet = fixture_sheet(
                scorecard.event.fixture_rules,
                rules,
                [board.sheet.outcome for board in standing],
                None if scorecard.state == State.VOID else scorecard.result,
                decisive=scorecard.decisive,
            )
            return self._sheet
        try:
            self._sheet = read_sheet(
                rules,
                sides,
                self.deals,
                scorecard.result,
                closed=scorecard.closed,
                decisive=scorecard.decisive,
                stop_at_end=stop_at_end,
            )
        except Refusal:
            if scorecard.state != State.VOID:
                raise
            # The rules may have changed since it was voided.
            self._sheet = readable_part(rules, sides, self.deals)
        return self._sheet


def open_scorecards(chosen: QuerySet[Scorecard] | int) -> list[OpenScorecard]:
    """Each with its event, its round and its stage."""
    with consistent_read():
        opened = _open(chosen)
        if of_teams := [each for each in opened if each.scorecard.event.fixture]:
            _complete(of_teams, [chosen] if isinstance(chosen, int) else chosen.values("pk"))
    return opened


def _complete(opened: list[OpenScorecard], ids: Any) -> None:
    """Give fixtures their details and boards, and boards their players."""
    fixtures = {each.scorecard.pk: each for each in opened if each.scorecard.is_fixture}
    boards = [each for each in opened if not each.scorecard.is_fixture]
    wanted = Q(pk__in=ids)
    if fixtures:
        for details in Fixture.objects.filter(pk__in=ids).select_related("venue"):
            fixtures[details.pk].scorecard.fixture = details
        standing = Q(part_of__in=ids, round__isnull=False)
        wanted |= standing
        for board in _open(Scorecard.objects.filter(standing).order_by("board")):
            fixtures[board.scorecard.part_of_id or 0].boards.append(board)
            boards.append(board)
    players = line_ups(pk__in=Scorecard.objects.filter(wanted).values("pk"))
    for board in boards:
        board.players = players[board.scorecard.pk]


def _open(chosen: QuerySet[Scorecard] | int) -> list[OpenScorecard]:
    opened = []
    for row, seats, facts in read_scorecards(chosen, COLUMNS, SEAT):
        values = iter(row)
        scorecard = _take(Scorecard, SCORECARD, values)
        scorecard.event = _take(Event, EVENT, values)
        if scorecard.round_id:
            scorecard.round = _take(Round, ROUND, values)
            scorecard.round.stage = _take(Stage, STAGE, values)
        seated, is_last = [_take(Seat, SEAT, iter(s)) for s in seats], scorecard.round_id == row[-1]
        opened.append(OpenScorecard(scorecard, seated, facts, is_in_last_round=is_last))
    return opened


def open_scorecard(scorecard_id: int) -> OpenScorecard:
    for opened in open_scorecards(scorecard_id):
        return opened
    raise Http404


def _take(model: type[Row], names: Sequence[str], values: Iterator[Any]) -> Row:
    return model.from_db(DEFAULT_DB_ALIAS, names, list(islice(values, len(names))))
