"""Checks that several games share."""

from collections.abc import Sequence

from games.base import Game, Options
from games.errors import Refusal
from games.messages import Message, say

TOO_FEW_PLAYING = say(
    "too_few_playing", "At least two sides play each deal. Enter numbers for two or more."
)


def sides_sitting_out(numbers: Sequence[int | None], field: str) -> frozenset[int]:
    sat_out = frozenset(side for side, number in enumerate(numbers) if number is None)
    if len(numbers) - len(sat_out) < 2:
        raise Refusal(TOO_FEW_PLAYING, field)
    return sat_out


def check_zero_sum(numbers: Sequence[int], field: str) -> None:
    if total := sum(numbers):
        message = say(
            "not_zero_sum",
            "The points add up to %(sum)s instead of 0. Check the numbers and their signs.",
            sum=total,
        )
        raise Refusal(message, field)


def check_not_negative(totals: Sequence[int]) -> None:
    for side, total in enumerate(totals):
        if total < 0:
            message = say(
                "negative_total", "Nobody can have less than 0 in this game. Enter 0 or more."
            )
            raise Refusal(message, "totals", side=side)


def check_race(totals: Sequence[int], options: Options, best_deal: int | None = None) -> None:
    """Totals of a game in which one side scores at a time, `best_deal` at the most."""
    check_not_negative(totals)
    target = options["target"]
    if target is None:
        return
    if sum(total >= target for total in totals) > 1:
        message = say(
            "both_at_target",
            "Only one side can reach %(target)s, because the game ends there. Check the totals.",
            target=target,
        )
        raise Refusal(message, "totals")
    if best_deal and max(totals) >= target + best_deal:
        raise past_the_target(totals, target, best_deal)


def past_the_target(totals: Sequence[int], target: int, best_deal: int) -> Refusal:
    message = say(
        "total_too_high",
        "A game to %(target)s cannot end on more than %(most)s. Check the totals.",
        target=target,
        most=target + best_deal - 1,
    )
    return Refusal(message, "totals", side=totals.index(max(totals)))


def check_whole_deals(totals: Sequence[int], per_deal: int) -> None:
    """Totals of a game in which every deal shares out the same amount."""
    check_not_negative(totals)
    if sum(totals) % per_deal:
        message = say(
            "not_whole_deals",
            "Every deal shares out %(per_deal)s, so the totals cannot add up to %(sum)s. "
            "Add them up again.",
            per_deal=per_deal,
            sum=sum(totals),
        )
        raise Refusal(message, "totals")


def how_to_enter(game: Game) -> Message:
    least, most = min(game.team_sizes), max(game.team_sizes)
    if most == 1:
        return say(
            "team_size",
            "%(game)s is not played in teams. Enter each player separately.",
            game=game.name,
        )
    if least == most == 2:
        return say(
            "team_size",
            "%(game)s is played in fixed pairs. Enter two players together, as in “Anna & Ben”.",
            game=game.name,
        )
    return say(
        "team_size",
        "An entry for %(game)s has %(least)s to %(most)s players. Change who is in this one.",
        game=game.name,
        least=least,
        most=most,
    )


def check_team_size(game: Game, size: int, table_size: int | None) -> None:
    if size not in game.team_sizes:
        raise Refusal(how_to_enter(game), "players")
    if table_size and table_size not in game.table_sizes_for(size):
        message = say(
            "team_too_large_for_table",
            "Teams of %(size)s cannot play %(game)s with %(sides)s sides at a table. "
            "Choose smaller tables, or enter the players singly.",
            size=size,
            game=game.name,
            sides=table_size,
        )
        raise Refusal(message, "players")
