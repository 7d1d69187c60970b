"""Histories with known skills, for checking ratings."""

import random
from datetime import date, timedelta
from statistics import fmean

from scoring.outcome import Outcome, places_by
from scoring.ratings import Match


def made_up_club(
    spread, matches=600, players=16, sides=2, team=1, points=10, scored=True, drift=0, seed=1
):
    """Return the matches and the final skills. Luck has a standard deviation of 1."""
    chance = random.Random(seed)
    skills = [chance.gauss(0, spread) for _ in range(players)]
    history = []
    for number in range(matches):
        seated = chance.sample(range(players), sides * team)
        for player in seated if drift else ():
            skills[player] += chance.gauss(0, drift)
        teams = tuple(tuple(seated[side::sides]) for side in range(sides))
        scores = tuple(
            round(points * chance.gauss(fmean(skills[player] for player in side), 1))
            for side in teams
        )
        outcome = Outcome(places_by(scores), scores if scored else None)
        history.append(
            Match(number, date(2020, 1, 1) + timedelta(number // 10 * 7), teams, outcome)
        )
    return history, skills
