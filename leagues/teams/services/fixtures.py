"""Playing a fixture. Each write names the fixture's version, and returns it as it now stands.

A fixture is given as its scorecard. Its score or a walkover goes through `save_result`, and
`reopen_match` takes that back. A board's deals go to the board's own scorecard.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.errors import Conflict, Refusal
from games.messages import Ref, say, say_count, term
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.models import UNFINISHED, Club, Event, Fixture, Scorecard, Team
from leagues.scorecards.services.boards import set_played_at, store_line_up
from leagues.scorecards.services.editing import Change, Edited, edit_scorecard
from leagues.scorecards.services.opening import OpenScorecard
from leagues.scorecards.services.scorekeeping import stored_result
from leagues.teams.services.squads import admit_players
from leagues.teams.services.teams import venue_called
from scoring.fixtures.score import is_level_cup_tie

State = Scorecard.State
SIDES = ("home", "away")
CLEARS_THE_BOARD = term("This takes the players and all that was played off the board.")


def fixtures_of(event: Event) -> QuerySet[Scorecard]:
    """Those that stand, by round. `open_scorecards` gives them with their boards."""
    standing = event.scorecards.filter(fixture__isnull=False, round__isnull=False)
    return standing.order_by("round__number", "table", "pk")


def overdue_fixtures(club: Club) -> QuerySet[Scorecard]:
    """Their day has passed, and no result counts yet. The oldest come first."""
    return Scorecard.objects.filter(
        event__club=club,
        event__finished_at=None,
        state__in=UNFINISHED,
        fixture__date__lt=timezone.localdate(timezone=club.zone),
    ).order_by("fixture__date", "event", "table")


def save_board(
    fixture: Scorecard,
    number: int,
    change: Change,
    *,
    home: Sequence[int] | None = None,
    away: Sequence[int] | None = None,
    result: Mapping[str, Any] | None = None,
) -> OpenScorecard:
    """Name a board's players by id, give its `result` as `save_result` takes it, or both.

    A side that is left out keeps its players. One that names nobody gives the board away.
    """
    given = {side: list(each) for side, each in enumerate((home, away)) if each is not None}

    def edit(opened: OpenScorecard) -> Edited:
        board = _board(opened, number)
        scorecard, before = board.scorecard, _facts_of(board)
        for side, players in given.items():
            _check_line_up(opened, board, side, players, change)
        board.players = [given.get(side, board.players[side]) for side in (0, 1)]
        _check_on_one_side(opened)
        if result:
            scorecard.result, scorecard.closed = stored_result(board, result), False
        elif given:
            _follow_line_up(board, given)
        else:
            raise Refusal(say("board_unchanged", "Name the players, or give a result."), "home")
        summary = say("board_saved", "Board %(number)s entered", number=number)
        return Edited(
            summary,
            before,
            _facts_of(board),
            then=lambda: _store_board(board, before, change),
            counts=None if result or scorecard.result != before["result"] else _as_it_is(board),
            boards=[board],
        )

    request = ["board", number, home and list(home), away and list(away), result and dict(result)]
    with transaction.atomic():
        lock_club(fixture.event.club_id)  # For those who are signed on the night.
        return edit_scorecard(fixture, change, request, edit)


def clear_board(fixture: Scorecard, number: int, change: Change) -> OpenScorecard:
    """Take back its line-up, and once confirmed whatever was played on it."""

    def edit(opened: OpenScorecard) -> Edited:
        board = _board(opened, number)
        before, has_begun = _facts_of(board) | {"deals": board.deals}, board.has_begun
        board.players, board.deals = ([], []), []
        board.scorecard.result, board.scorecard.closed = None, False
        return Edited(
            say("board_cleared", "Board %(number)s cleared", number=number),
            before,
            then=lambda: _store_board(board, before, change),
            warning=CLEARS_THE_BOARD if has_begun else None,
            counts=_as_it_is(opened),
            boards=[board],
        )

    return edit_scorecard(fixture, change, ["clear", number], edit)


def decide_fixture(fixture: Scorecard, winner: int, change: Change) -> OpenScorecard:
    """Say which entry goes on from a level fixture in a cup. The score stays as it is."""

    def edit(opened: OpenScorecard) -> Edited:
        named = Ref("entry", winner)
        if not is_level_cup_tie(opened.sheet):
            message = say("nothing_to_decide", "Only a level fixture in a cup needs a decision.")
            raise Conflict(message)
        if winner not in opened.entries:
            message = say("not_at_table", "%(entry)s is not at this table.", entry=named)
            raise Refusal(message, "winner")
        scorecard = opened.scorecard
        scorecard.result = (scorecard.result or {}) | {"winners": [opened.entries.index(winner)]}
        return Edited(say("fixture_decided", "%(entry)s goes on from a level fixture", entry=named))

    return edit_scorecard(fixture, change, ["decide", winner], edit)


def postpone_fixture(fixture: Scorecard, day: date | None, change: Change) -> OpenScorecard:
    """It shows as postponed until it has a result, with the new `day` or none."""

    def edit(opened: OpenScorecard) -> Edited:
        if opened.scorecard.has_outcome:
            raise Conflict(say("already_finished", "This match is already finished."))
        before = _place_of(opened.details)
        opened.details.date, opened.details.postponed = day, True
        return replace(_moved(opened, before), summary=say("postponed", "Fixture postponed"))

    return edit_scorecard(fixture, change, ["postpone", str(day)], edit)


def move_fixture(
    fixture: Scorecard, change: Change, *, day: date | None = None, venue: str | None = None
) -> OpenScorecard:
    """Give it another `day`, on which it is no longer shown as postponed, or another `venue`."""

    def edit(opened: OpenScorecard) -> Edited:
        details, before = opened.details, _place_of(opened.details)
        if day:
            details.date, details.postponed = day, False
        if venue is not None:
            details.venue = venue_called(opened.scorecard.event.club, venue, change.actor)
        return _moved(opened, before)

    with transaction.atomic():
        lock_club(fixture.event.club_id)
        return edit_scorecard(fixture, change, ["move", str(day), venue], edit)


def _moved(opened: OpenScorecard, before: dict[str, Any]) -> Edited:
    after = _place_of(opened.details)
    edited = Edited(say("fixture_moved", "Fixture moved"), before, after, counts=_as_it_is(opened))
    if after["date"] == before["date"]:
        return edited
    return replace(edited, then=lambda: set_played_at(opened))


def _place_of(details: Fixture) -> dict[str, Any]:
    venue = details.venue.name if details.venue else ""
    return {"date": details.date and str(details.date), "venue": venue}


def _as_it_is(opened: OpenScorecard) -> bool | None:
    """For `Edited.counts`, where a change is no word on the result."""
    return opened.scorecard.state == State.FINISHED if opened.scorecard.has_outcome else None


def _board(fixture: OpenScorecard, number: int) -> OpenScorecard:
    if not 1 <= number <= len(fixture.boards):
        most = len(fixture.boards)
        message = say("no_such_board", "Boards are numbered 1 to %(most)s.", most=most)
        raise Refusal(message, "number")
    return fixture.boards[number - 1]


def _facts_of(board: OpenScorecard) -> dict[str, Any]:
    players = [list(each) for each in board.players]
    return {"board": board.scorecard.board, "players": players, "result": board.scorecard.result}


def _store_board(board: OpenScorecard, before: dict[str, Any], change: Change) -> None:
    """The change is in the fixture's log. What it did to the score is in the board's own too."""
    store_line_up(board)
    scorecard, earlier = board.scorecard, before["result"]
    if scorecard.result != earlier or before.get("deals"):
        log.record(
            scorecard.event,
            change.actor,
            say("board_changed", "Changed with its fixture"),
            before=earlier and {"result": earlier},
            after=scorecard.result and {"result": scorecard.result},
            scorecard=scorecard,
        )


def _check_line_up(
    fixture: OpenScorecard, board: OpenScorecard, side: int, players: list[int], change: Change
) -> None:
    event, field = fixture.scorecard.event, SIDES[side]
    size = event.fixture_rules.boards[fixture.boards.index(board)]
    if len(set(players)) < len(players):
        raise Refusal(say("player_twice", "A team names one player twice."), field)
    if players and len(players) != size:
        message = say_count(
            "board_size",
            "This board takes %(count)s player a side. A team that lacks one gives a walkover.",
            "This board takes %(count)s players a side. A team with fewer gives a walkover.",
            size,
        )
        raise Refusal(message, field)
    # Whoever was named for this fixture before may have moved on since.
    named = {player for each in fixture.boards for player in each.players[side]}
    if new := [player for player in players if player not in named]:
        team = Team.objects.get(entries=fixture.entries[side])
        admit_players(team, new, event, fixture.details.date, change.actor, field)


def _check_on_one_side(fixture: OpenScorecard) -> None:
    home, away = ({p for each in fixture.boards for p in each.players[side]} for side in (0, 1))
    for player in home & away:
        named = Ref("player", player)
        message = say("on_both_teams", "%(player)s cannot play for both teams.", player=named)
        raise Refusal(message, "away")


def _follow_line_up(board: OpenScorecard, given: Mapping[int, Sequence[int]]) -> None:
    """A walkover comes and goes with an empty side."""
    scorecard = board.scorecard
    earlier = set((scorecard.result or {}).get("absent", ()))
    empty = {side for side, players in given.items() if not players}
    filled = {side for side, players in given.items() if players}
    absent = sorted((earlier - filled) | empty)
    if absent and scorecard.result and not earlier:
        message = say("board_was_played", "This board has a result. Clear the board first.")
        raise Conflict(message, SIDES[absent[0]])
    if absent or earlier:
        scorecard.result, scorecard.closed = {"absent": absent} if absent else None, False
