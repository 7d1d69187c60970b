"""What a change means in a team event, where a fixture and its boards change as one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils import timezone

from games.errors import Conflict
from games.messages import Message, say, term
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Voided
from leagues.core.inserting import update_row
from leagues.models import Fixture, LogEntry, Scorecard, Seat, Substitute
from leagues.rounds.services.fixtures import lacking_a_team, store_boards, with_boards
from leagues.rounds.services.tables import time_of_play
from leagues.scorecards.services.opening import OpenScorecard, open_scorecard
from scoring.fixtures.score import awaits_decision, is_level_cup_tie, stands_alone

State = Scorecard.State
REPLACES_THE_SCORE = term(
    "This fixture was entered as a whole. Its boards now take the place of that result, "
    "and it does not count until they are all in."
)


@dataclass(frozen=True)
class Involved:
    """The boards that a change reaches. `dropped` are the results that it takes off them."""

    boards: list[OpenScorecard] = field(default_factory=list)
    dropped: dict[int, Any] = field(default_factory=dict)
    voided: list[Voided] = field(default_factory=list)
    warning: Message | None = None


def open_match(opened: OpenScorecard) -> OpenScorecard:
    """A board's fixture, holding that very board. Any other scorecard is a match by itself."""
    if opened.scorecard.part_of_id is None:
        return opened
    fixture, pk = open_scorecard(opened.scorecard.part_of_id), opened.scorecard.pk
    fixture.boards = [opened if each.scorecard.pk == pk else each for each in fixture.boards]
    return fixture


def involve_boards(
    fixture: OpenScorecard, edited: list[OpenScorecard], earlier_result: Any
) -> Involved:
    """A fixture has either a result of its own or those of its boards. The newer one wins."""
    scorecard = fixture.scorecard
    if fixture.deals or scorecard.closed:
        message = say("fixture_has_no_deals", "A fixture has no deals. Enter them on its boards.")
        raise Conflict(message)
    if stands_alone(scorecard.result) and scorecard.result != earlier_result:
        return _clear_boards(fixture)
    if stands_alone(scorecard.result) and any(each.has_begun for each in edited):
        scorecard.result = None
        return Involved(_and_lined_up(fixture, edited), warning=REPLACES_THE_SCORE)
    if stands_alone(earlier_result) and not stands_alone(scorecard.result):
        return Involved(_and_lined_up(fixture, edited))
    return Involved(edited)


def _and_lined_up(fixture: OpenScorecard, edited: list[OpenScorecard]) -> list[OpenScorecard]:
    return [each for each in fixture.boards if each in edited or all(each.players)]


def _clear_boards(fixture: OpenScorecard) -> Involved:
    involved = Involved([each for each in fixture.boards if each.scorecard.state != State.UNPLAYED])
    for board in involved.boards:
        if board.has_begun:
            scorecard = board.scorecard
            named = say("board_in_list", "board %(number)s", number=scorecard.board)
            involved.voided.append(Voided("scorecard", scorecard.pk, named, scorecard.version))
            involved.dropped[scorecard.pk] = {"result": scorecard.result, "deals": board.deals}
            board.deals, scorecard.result, scorecard.closed = [], None, False
    return involved


def log_dropped(fixture: OpenScorecard, involved: Involved, actor: Actor) -> None:
    summary = say("board_replaced", "Replaced by a result for the whole fixture")
    for pk, before in involved.dropped.items():
        log.record(fixture.scorecard.event, actor, summary, before=before, scorecard_id=pk)


def restate(fixture: OpenScorecard, boards: list[OpenScorecard]) -> None:
    """Once each of them has been replayed: the states that only fixtures and boards have."""
    scorecard = fixture.scorecard
    if scorecard.state == State.VOID:
        return
    if scorecard.result and not is_level_cup_tie(fixture.sheet):
        # A decision goes with the tie that it settled.
        scorecard.result = {k: v for k, v in scorecard.result.items() if k != "winners"} or None
    standing = [each for each in fixture.boards if each.scorecard.state != State.VOID]
    if not stands_alone(scorecard.result):
        if fixture.sheet.outcome:
            waits = any(each.scorecard.state == State.HANDED_IN for each in standing)
            scorecard.state = State.HANDED_IN if waits else State.FINISHED
        elif not any(each.has_begun for each in standing):
            is_off = lacking_a_team(scorecard.event).filter(pk=scorecard.pk).exists()
            scorecard.state = State.CANCELLED if is_off else State.TO_PLAY
    for board in (each for each in boards if each in standing):
        outcome = board.sheet.outcome
        if not board.has_begun:
            board.scorecard.state = _idle_state(scorecard, board.players)
        elif not all(board.players) and not (outcome and outcome.is_walkover):
            message = say(
                "line_up_first",
                "First name both teams’ players for board %(number)s.",
                number=board.scorecard.board,
            )
            raise Conflict(message)


def _idle_state(fixture: Scorecard, players: Sequence[Sequence[int]]) -> str:
    """Of a board on which nothing has been played."""
    is_on = not stands_alone(fixture.result) and fixture.state != State.CANCELLED
    return State.PLAYING if is_on and all(players) else State.UNPLAYED


def store_idle_states(fixture: OpenScorecard) -> None:
    """Boards that the change did not reach still open and close with their fixture."""
    if fixture.scorecard.state == State.VOID:
        return
    for board in fixture.boards:
        scorecard, state = board.scorecard, _idle_state(fixture.scorecard, board.players)
        if not board.has_begun and scorecard.state not in (state, State.VOID):
            scorecard.state, scorecard.version = state, scorecard.version + 1
            update_row(scorecard, "version", "state")


def is_tied_by_staff(opened: OpenScorecard) -> bool:
    """A level cup tie has no result that counts, yet staff's word on it is as final as one."""
    if not (opened.scorecard.is_fixture and awaits_decision(opened.sheet)):
        return False
    if stands_alone(opened.scorecard.result):
        return opened.scorecard.handed_in_by is None
    return all(each.scorecard.state == State.FINISHED for each in opened.boards)


def note_new_figures(fixture: OpenScorecard, side: int | None, *, saw_it_all: bool) -> None:
    """A captain who completes a result has handed it in, unless it holds figures they may not know.

    Otherwise the other captain could confirm their own.
    """
    by_the_other = LogEntry.objects.filter(
        scorecard__part_of=fixture.scorecard, side=1 - (side or 0)
    )
    vouches = side is not None and (saw_it_all or not by_the_other.exists())
    fixture.scorecard.handed_in_by = side if vouches else None


def note_new_players(fixture: OpenScorecard, side: int | None) -> None:
    """What one captain handed in is no longer their word once the other has changed its names."""
    if side not in (None, fixture.scorecard.handed_in_by) and not awaits_decision(fixture.sheet):
        fixture.scorecard.handed_in_by = None


def store_details(fixture: OpenScorecard) -> None:
    scorecard, details = fixture.scorecard, fixture.details
    if not fixture.awaits_confirmation:
        scorecard.handed_in_by, scorecard.disputed_by, scorecard.reason = None, None, ""
    update_row(scorecard, "handed_in_by", "disputed_by", "reason")
    if scorecard.has_outcome:
        details.postponed = False
        if details.date is None:
            details.date = timezone.localdate(timezone=scorecard.event.club.zone)
            set_played_at(fixture)
    details.save()


def set_played_at(fixture: OpenScorecard) -> None:
    """Ratings and form follow the order of play, so it follows the fixture's date."""
    if day := fixture.details.date:
        moment = time_of_play(fixture.scorecard.event, day)
        with_boards([fixture.scorecard.pk]).update(played_at=moment)
        for each in (fixture, *fixture.boards):
            each.scorecard.played_at = moment


def store_line_up(board: OpenScorecard) -> None:
    Substitute.objects.filter(seat__in=board.seats).delete()
    Substitute.objects.bulk_create(
        Substitute(seat=seat, player_id=player)
        for seat, players in zip(board.seats, board.players, strict=True)
        for player in players
    )


def open_board_again(voided: OpenScorecard) -> Scorecard:
    """A fresh board between the same players."""
    scorecard = voided.scorecard
    fixture = Scorecard.objects.filter(boards=scorecard)
    (pk,) = store_boards(scorecard.event, fixture, [scorecard.board or 0])
    fresh = Scorecard.objects.get(pk=pk)
    seats = list(Seat.objects.filter(scorecard=fresh))
    store_line_up(OpenScorecard(fresh, seats, [], players=voided.players))
    Scorecard.objects.filter(pk=pk).update(state=_idle_state(fixture.get(), voided.players))
    return fresh


def keep_day_and_venue(voided: OpenScorecard, rematch: Scorecard) -> None:
    kept = {name: getattr(voided.details, name) for name in ("date", "postponed", "venue")}
    Fixture.objects.filter(pk=rematch.pk).update(**kept)
    with_boards([rematch.pk]).update(played_at=voided.scorecard.played_at)
