"""Made-up matches in which skill shows, for the demo club."""

from collections.abc import Sequence
from random import Random

from games.base import Facts
from games.made_up import made_up_deal
from scoring.match import Match


def play_out(match: Match, skills: Sequence[float], rng: Random) -> list[Facts]:
    """Each deal is often the one of two random deals that suits the stronger players."""
    rules, sides, mean = match.rules, match.sides, sum(skills) / match.sides

    def suits_the_strong(facts: Facts) -> float:
        points = rules.game.score_deal(facts, rules.options, sides).points
        return sum(won * (skill - mean) for won, skill in zip(points, skills, strict=True))

    deals = []
    while not match.finished:
        leader = match.counted_deals % sides
        drawn = [made_up_deal(rules, sides, rng, leader) for _ in range(rng.randint(1, 2))]
        deals.append(max(drawn, key=suits_the_strong))
        match.add(deals[-1])
    return deals
