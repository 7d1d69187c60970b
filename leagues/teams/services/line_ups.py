"""Who plays on a fixture's boards. Each write returns the fixture as it now stands.

A board's deals go to the board's own scorecard.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction

from games.errors import Conflict, Refusal
from games.messages import Message, Ref, say, say_count, term
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import TABLE_LINK
from leagues.core.names import clean_name
from leagues.core.similar_names import similar_names
from leagues.core.squads import rival_signings
from leagues.core.versions import lock_event
from leagues.models import Scorecard, Team
from leagues.players.services.players import add_player
from leagues.players.services.roster import Roster
from leagues.scorecards.services.boards import store_line_up
from leagues.scorecards.services.editing import Change, Edited, StaleVersion, edit_scorecard
from leagues.scorecards.services.opening import OpenScorecard
from leagues.scorecards.services.scorekeeping import stored_result
from leagues.teams.services.squads import admit_players, squad_of

SIDES = ("home", "away")
CLEARS_THE_BOARD = term("This takes the players and all that was played off the board.")

# One team's players on one board. Nobody gives the board away, and `None` is not named yet.
LineUp = Sequence[int] | None


@dataclass(frozen=True)
class Naming:
    """One side of one board, as its namer saw it and as they want it."""

    board: int
    side: int
    seen: LineUp
    wanted: LineUp


def line_up_of(board: OpenScorecard, side: int) -> LineUp:
    gives_it_away = side in (board.scorecard.result or {}).get("absent", ())
    return list(board.players[side]) or ([] if gives_it_away else None)


def team_at(fixture: OpenScorecard, side: int) -> Team:
    return Team.objects.get(entries=fixture.entries[side])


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
        before = _facts_of(board)
        _seat(opened, board, given, change)
        _check_on_one_side(opened)
        if result:
            board.scorecard.result, board.scorecard.closed = stored_result(board, result), False
        elif given:
            _follow_line_up(board, given)
        else:
            raise Refusal(say("board_unchanged", "Name the players, or give a result."), "home")
        return Edited(
            say("board_saved", "Board %(number)s entered", number=number),
            before,
            _facts_of(board),
            then=lambda: _store_board(board, before, change),
            boards=[board],
            beside_the_score=not result,
        )

    request = ["board", number, home and list(home), away and list(away), result and dict(result)]
    with transaction.atomic():
        lock_club(fixture.event.club_id)  # For those who are signed on the night.
        return edit_scorecard(fixture, change, request, edit)


def name_line_ups(fixture: Scorecard, namings: Sequence[Naming], change: Change) -> OpenScorecard:
    """Both captains do this at once, so it is stale only where someone named the same place."""

    def edit(opened: OpenScorecard) -> Edited:
        earlier: dict[OpenScorecard, dict[str, Any]] = {}
        for each in namings:
            board = _board(opened, each.board)
            if line_up_of(board, each.side) == each.wanted:
                continue
            if line_up_of(board, each.side) != each.seen:
                raise StaleVersion(opened.scorecard.version)
            earlier.setdefault(board, _facts_of(board))
            _seat(opened, board, {each.side: each.wanted}, change)
            _follow_line_up(board, {each.side: each.wanted})
        _check_on_one_side(opened)

        def store() -> None:
            for board, before in earlier.items():
                _store_board(board, before, change)

        return Edited(
            say("line_ups_named", "Players named"),
            {"boards": list(earlier.values())},
            {"boards": list(map(_facts_of, earlier))},
            then=store,
            boards=list(earlier),
            beside_the_score=True,
        )

    request = ["line-ups", [[each.board, each.side, each.wanted] for each in namings]]
    return _whatever_the_version(fixture, change, request, edit)


def sign_on_the_night(fixture: Scorecard, side: int, name: str, change: Change) -> OpenScorecard:
    """By name: a member who has no team, or someone new to the club."""
    name = clean_name(name)

    def edit(opened: OpenScorecard) -> Edited:
        team, event = team_at(opened, side), opened.scorecard.event
        found = Roster(event.club).candidates(name)
        if len(found) > 1:
            message = say(
                "namesakes_to_sign",
                "More than one member is called %(name)s. The secretary has to sign the right one.",
                name=name,
            )
            raise Refusal(message, "name")
        warning = None if found else _resembles_a_team_mate(team, side, name, change)
        player = found[0] if found else add_player(event.club, name, change.actor)
        if rival_signings(team, event).filter(player=player).exists():
            message = say(
                "signed_elsewhere",
                "%(name)s plays for another team. A transfer is up to the secretary.",
                name=name,
            )
            raise Refusal(message, "name")
        admit_players(team, [player.pk], event, opened.details.date, change.actor, "name")
        named = Ref("entry", opened.entries[side])
        summary = say("signed_on_the_night", "A player signed for %(entry)s", entry=named)
        return Edited(summary, warning=warning, beside_the_score=True)

    return _whatever_the_version(fixture, change, ["sign", side, name], edit)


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
            boards=[board],
            beside_the_score=True,
        )

    return edit_scorecard(fixture, change, ["clear", number], edit)


def _whatever_the_version(
    fixture: Scorecard, change: Change, request: object, edit: Callable[[OpenScorecard], Edited]
) -> OpenScorecard:
    """Every deal on any board raises the fixture's version, and none of them bears on these."""
    with transaction.atomic():
        lock_club(fixture.event.club_id)
        lock_event(fixture.event_id)
        version = Scorecard.objects.filter(pk=fixture.pk).values_list("version", flat=True).first()
        return edit_scorecard(fixture, replace(change, version=version or 0), request, edit)


def _resembles_a_team_mate(team: Team, side: int, name: str, change: Change) -> Message | None:
    squad = squad_of(team)
    if change.actor is TABLE_LINK and change.side != side:
        squad = squad.filter(hidden=False)
    if alike := similar_names([name], map(str, squad)).get(name):
        return say(
            "similar_to_team_mate",
            "%(alike)s is in the squad already. Is %(name)s someone else?",
            alike=alike[0],
            name=name,
        )
    return None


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
            side=change.side,
        )


def _seat(
    fixture: OpenScorecard, board: OpenScorecard, given: Mapping[int, LineUp], change: Change
) -> None:
    for side, players in given.items():
        _check_line_up(fixture, board, side, list(players or ()), change)
    board.players = [list(given.get(side, board.players[side]) or ()) for side in (0, 1)]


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
        admit_players(team_at(fixture, side), new, event, fixture.details.date, change.actor, field)


def _check_on_one_side(fixture: OpenScorecard) -> None:
    home, away = ({p for each in fixture.boards for p in each.players[side]} for side in (0, 1))
    for player in home & away:
        named = Ref("player", player)
        message = say("on_both_teams", "%(player)s cannot play for both teams.", player=named)
        raise Refusal(message, "away")


def _follow_line_up(board: OpenScorecard, given: Mapping[int, LineUp]) -> None:
    """A walkover comes and goes with an empty side."""
    scorecard = board.scorecard
    earlier = set((scorecard.result or {}).get("absent", ()))
    empty = {side for side, players in given.items() if players is not None and not players}
    absent = sorted((earlier - given.keys()) | empty)
    if absent and scorecard.result and not earlier:
        message = say(
            "board_was_played",
            "Board %(number)s has a result. Take that back first.",
            number=scorecard.board,
        )
        raise Conflict(message, SIDES[absent[0]])
    if absent or earlier:
        scorecard.result, scorecard.closed = {"absent": absent} if absent else None, False
