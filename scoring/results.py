"""A table that hands in only its result: totals, games won, winners, or who was absent."""

from collections.abc import Mapping
from typing import Any

from games.base import MOST_POINTS
from games.checks import TOO_FEW_PLAYING
from games.errors import Refusal
from games.fields import PerSide, Side
from games.messages import say, term
from games.rules import Rules, alter_rules
from scoring.match import Match
from scoring.outcome import Outcome, places_by, walkover

RESULT_KINDS = ("totals", "games", "winners", "absent")
MOST_GAMES = 600
# Beside a result that was handed in before matches were shortened: the limits that it had.
PLAYED_UNDER = "played_under"


def read_result(
    rules: Rules, sides: int, result: Mapping[str, Any], *, decisive: bool = False
) -> tuple[Match, Outcome]:
    """`result` has one of `RESULT_KINDS` (`absent` lists sides), and perhaps `time_called`."""
    kinds = [kind for kind in RESULT_KINDS if result.get(kind) is not None]
    if len(kinds) != 1:
        message = say("one_result", "Give exactly one of: %(kinds)s.", kinds=RESULT_KINDS)
        raise Refusal(message, kinds[-1] if kinds else "totals")
    kind = kinds[0]
    if limits := result.get(PLAYED_UNDER):
        rules = alter_rules(rules, limits)
    match = Match(rules, sides, decisive)
    if kind == "absent":
        return match, walkover(sides, read_sides(result[kind], kind, sides))
    reader = {"totals": _from_totals, "games": _from_games, "winners": _from_winners}[kind]
    outcome = reader(match, result[kind])
    if decisive:
        require_one_winner(outcome, kind)
    if not match.finished and not result.get("time_called"):
        message = say(
            "result_unfinished",
            "This result does not end the match. Check it, or say that time was called.",
        )
        raise Refusal(message, kind)
    return match, outcome


def require_one_winner(outcome: Outcome, field: str | None = None) -> None:
    if len(outcome.winners) != 1:
        message = say("level_result", "This format needs one winner. Play on until there is one.")
        raise Refusal(message, field)


def read_sides(given: object, name: str, sides: int) -> frozenset[int]:
    if not isinstance(given, list) or not given:
        raise Refusal(say("no_sides", "Name at least one side."), name)
    for side in given:
        Side(name, term("Side")).check(side, sides)
    if len(set(given)) != len(given):
        raise Refusal(say("side_twice", "A side is named twice."), name)
    return frozenset(given)


def _ends_without_target(rules: Rules, sides: int) -> bool:
    """Totals alone cannot show that a deal limit was reached, so the table is believed."""
    return rules.options["target"] is None or rules.deal_limit(sides) is not None


def _from_totals(match: Match, given: Any) -> Outcome:
    rules, sides = match.rules, match.sides
    is_several = isinstance(given, list) and bool(given) and isinstance(given[0], list)
    games = given if is_several else [given]
    declared = PerSide("totals", term("Totals"), -MOST_POINTS, MOST_POINTS, rules.game.come_and_go)
    for totals in games:
        if match.finished or len(match.game_totals) >= MOST_GAMES:
            raise Refusal(
                say("too_many_games", "The match was over before the last game."), "totals"
            )
        if match.game_is_open:
            message = say("game_unfinished", "Only the last game can be unfinished.")
            raise Refusal(message, "totals")
        declared.check(totals, sides)
        playing = {side for side in range(sides) if totals[side] is not None}
        if len(playing) < 2:
            raise Refusal(TOO_FEW_PLAYING, "totals")
        points = [total or 0 for total in totals]
        rules.game.check_totals(points, rules.options)
        match.begin_game()
        match.count(points, playing)
        if _ends_without_target(rules, sides) or match.game_is_decided():
            match.end_game()
    return match.outcome()


def _from_games(match: Match, given: Any) -> Outcome:
    rules, sides = match.rules, match.sides
    wins = rules.options["wins"]
    most = wins - 1 + rules.game.most_games_for_win(rules.options, sides)
    PerSide("games", term("Games won"), 0, most).check(given, sides)
    match.games = list(given)
    through = sum(won >= wins for won in given)
    match.finished = through == 1 or (through > 1 and _can_be_shared(rules, sides))
    return Outcome(places_by(given), games=tuple(given))


def _from_winners(match: Match, given: object) -> Outcome:
    winners = read_sides(given, "winners", match.sides)
    match.finished = len(winners) == 1 or _can_be_shared(match.rules, match.sides)
    return Outcome(places_by([side in winners for side in range(match.sides)]))


def _can_be_shared(rules: Rules, sides: int) -> bool:
    return rules.options["tie"] == "share" or _ends_without_target(rules, sides)


def games_of(totals: list[Any]) -> list[list[Any]]:
    """Stored totals are one game's, or a list of several."""
    return totals if isinstance(totals[0], list) else [totals]
