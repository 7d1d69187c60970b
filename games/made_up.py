"""Believable made-up deals of every game, for the demo club."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from games.asking import unasked
from games.base import Facts
from games.cards import BRISCOLA_VALUES, POINTS_IN_PACK, SUITS
from games.errors import Refusal
from games.fields import Field, PerSide, Whole
from games.le_truc import most_raises
from games.referee import REFEREED
from games.referee.random_play import random_deal
from games.rules import Rules

MOST_TRIES = 10_000
# How often a fact keeps the answer that a new form shows.
ORDINARY = 0.75


def made_up_deal(rules: Rules, sides: int, rng: Random, leader: int) -> Facts:
    if rules.game.key in REFEREED:
        return random_deal(rules, sides, rng, leader=leader).facts
    return MAKERS.get(rules.game.key, from_the_form)(rules, sides, rng)


def from_the_form(rules: Rules, sides: int, rng: Random) -> Facts:
    """For any game: fill in its form at random until it accepts the deal."""
    fields = [each for each in rules.game.facts_for(rules.options, sides) if not each.folded_under]
    for _ in range(MOST_TRIES):
        facts = {field.name: _answer(field, sides, rng) for field in fields}
        for name in unasked(fields, facts, sides):
            del facts[name]
        with suppress(Refusal):
            rules.game.score_deal(facts, rules.options, sides)
            return facts
    raise ValueError(f"Random answers make no deal of {rules.game.key}. Add a maker for it.")


def _answer(field: Field, sides: int, rng: Random) -> object:
    if field.at_first is not None and rng.random() < ORDINARY:
        return field.at_first
    if picks := field.picks(sides):
        return rng.choice(picks)
    if isinstance(field, PerSide):
        return [rng.randint(field.least, field.most) for _ in range(sides)]
    return rng.randint(field.least, field.most) if isinstance(field, Whole) else field.default


def snerts(rules: Rules, sides: int, rng: Random) -> Facts:
    caller, pile = rng.randrange(sides), rules.options["pile_size"]
    left = [0 if side == caller else rng.randint(1, pile - 2) for side in range(sides)]
    played = [pile - cards + rng.randint(4, 18) for cards in left]
    return {"played": played, "left": left, "caller": caller}


def german_whist(rules: Rules, sides: int, rng: Random) -> Facts:
    counted = rules.options["counted"]
    first = sum(rng.choices((0, 1), k=counted))
    return {"tricks": [first, counted - first]}


def briscola(rules: Rules, sides: int, rng: Random) -> Facts:
    points = [0] * sides
    for value in [*BRISCOLA_VALUES.values()] * len(SUITS):
        points[rng.randrange(sides)] += value
    return {"points": points}


def briscola_chiamata(rules: Rules, sides: int, rng: Random) -> Facts:
    caller, partner = rng.sample(range(sides), 2)
    points = POINTS_IN_PACK - min(briscola(rules, 2, rng)["points"])
    bid = rng.choice((61, 63, 66, 68, 71, 74, 81))
    return {"caller": caller, "partner": partner, "bid": bid, "points": points}


def le_truc(rules: Rules, sides: int, rng: Random) -> Facts:
    most = most_raises(rules.options)
    raises = min(most, rng.choice((0, 1, 1, 2, 2, 3)))
    folded = raises < most and rng.random() < 0.4
    return {"winner": rng.randrange(sides), "raises": raises, "folded": folded}


def points(rules: Rules, sides: int, rng: Random) -> Facts:
    return {"scores": [5 * rng.randint(0, 16) for _ in range(sides)]}


MAKERS: dict[str, Callable[[Rules, int, Random], Facts]] = {
    maker.__name__: maker
    for maker in (snerts, german_whist, briscola, briscola_chiamata, le_truc, points)
}
