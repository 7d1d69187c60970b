from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from scoring.money.cents import shares_of, split, to_amount, to_cents
from scoring.money.prizes import Award, Stake, award


def test_amounts_are_whole_cents():
    assert to_cents(Decimal("99999999.99")) == 9_999_999_999
    assert str(to_amount(1205)) == "12.05"
    with pytest.raises(ValueError, match="whole number of cents"):
        to_cents(Decimal("0.125"))
    assert split(10_000, 3) == [3334, 3333, 3333]


def test_level_entries_pool_their_places_even_past_the_last_prize():
    stakes = [Stake(1, 5000, "ham"), Stake(2, 3000), Stake(3, 2000, "wine"), Stake(9, 100)]
    first, shared, unreached = award(stakes, [[7], [1, 2, 3], [4]])
    assert first == Award(1, 1, 5000, ("ham",), ((7, 5000),))
    assert shared == Award(2, 4, 5000, ("wine",), ((1, 1667), (2, 1667), (3, 1666)))
    assert (first.needs_decider, shared.needs_decider, unreached.winners) == (False, True, ())


def test_equal_things_need_no_decider_and_open_places_have_no_winner():
    stakes = [Stake(1, 900), Stake(3, thing="wine"), Stake(4, thing="wine")]
    still_open, third = award(stakes, [[5, 6]], playing=2)
    assert still_open.winners == ()
    assert (third.first, third.last, third.needs_decider) == (3, 4, False)


def test_no_cent_is_made_or_lost():
    rng = Random(1)
    for _ in range(300):
        takings = rng.randrange(10 ** rng.randint(1, 12))
        cuts = sorted(rng.randint(0, 10_000) for _ in range(rng.randint(0, 7)))
        edges = zip([0, *cuts], [*cuts, 10_000], strict=True)
        percentages = [Decimal(end - start) / 100 for start, end in edges]
        parts = shares_of(takings, percentages)
        assert sum(parts) == takings
        for part, percentage in zip(parts, percentages, strict=True):
            assert abs(part - Fraction(percentage) * takings / 100) < 1

        entries = iter(range(100))
        field = [[next(entries) for _ in range(rng.randint(1, 5))] for _ in range(10)]
        stakes = [Stake(rng.randint(1, 10), part) for part in parts]
        awards = award(stakes, field)
        assert sum(cents for each in awards for _, cents in each.winners) == takings
        for each in awards:
            winners, amounts = zip(*each.winners, strict=True)
            assert list(winners) in field
            assert max(amounts) - min(amounts) <= 1
            assert each.cents == sum(s.cents for s in stakes if each.first <= s.place <= each.last)
