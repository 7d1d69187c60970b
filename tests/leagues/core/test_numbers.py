import re
from fractions import Fraction
from itertools import pairwise

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from leagues.core.numbers import Figures, short_number
from tests.figures import read_figure

SMALLEST = Fraction(1, 10_000)
# Crowded around a few values, so that many would look level.
crowded = st.builds(
    lambda around, off: around + off * SMALLEST,
    st.sampled_from([Fraction(n, 200) for n in (0, 1, 100, 199, 300, -100, 304_700)]),
    st.integers(-700, 700),
)
columns = st.one_of(
    st.lists(crowded, min_size=1),
    st.lists(st.integers(-60, 60).map(lambda n: Fraction(n, 12)), min_size=1, max_size=4),
    st.lists(st.fractions(-(10**9), 10**9, max_denominator=5000), min_size=1),
)
places = st.sampled_from([None, 0, 1, 2])


def written(values, *args, **more):
    figures = Figures(values, *args, **more)
    return [figures(value) for value in values]


@given(columns, places)
def test_a_column_reads_in_its_true_order_and_no_two_values_look_level(values, places):
    ordered = sorted(set(values))
    assert all(read_figure(a) < read_figure(b) for a, b in pairwise(written(ordered, places)))


@given(columns, places)
def test_a_figure_is_its_value_rounded_and_never_a_false_zero(values, places):
    allowed = Fraction(1, 2 * 10 ** (2 if places is None else places)) + SMALLEST
    for value, text in zip(values, written(values, places), strict=True):
        assert abs(read_figure(text) - value) <= allowed
        assert (text == "0") == (value == 0)
        assert not re.search(r"\.(\d*0)?$", text)


@given(columns, st.integers(0, 2))
def test_only_a_figure_with_a_close_neighbour_is_longer(values, places):
    for value, text in zip(values, written(values, places), strict=True):
        if all(abs(value - other) > Fraction(1, 10**places) for other in {0, *values} - {value}):
            assert len(text.partition(".")[2]) <= places


@given(columns, places, st.randoms())
def test_the_order_of_the_rows_changes_nothing(values, places, random):
    shuffled = Figures(random.sample(values, len(values)), places)
    assert written(values, places) == list(map(shuffled, values))


@pytest.mark.parametrize(
    ("values", "places", "texts"),
    [
        ([3, 2.6667, 0.5, -0.3333, 0], None, "3 2⅔ ½ −⅓ 0"),
        ([3, 2.6667, 0.1667], None, "3 2.67 0.17"),
        ([0.6667, 0.67, 0.9111], None, "0.667 0.67 0.91"),
        ([1523.41, 1523.12, 1490.77], 0, "1523.4 1523.1 1491"),
        ([1.46, 1.2, 1.54, 1.9], 0, "1.46 1.2 1.54 1.9"),
        ([45.5, 43.3333], 1, "45.5 43.3"),
        ([-0.00001, 0.001], None, "0 0.001"),
    ],
)
def test_examples(values, places, texts):
    assert written(values, places) == texts.split()


def test_a_balance_carries_its_sign():
    assert written([1, 0, -1.5], signed=True) == ["+1", "0", "−1½"]


@pytest.mark.parametrize(
    ("language", "text"), [("en", "1234.17"), ("de", "1234,17"), ("hu", "1234,17")]
)
def test_the_decimal_mark_is_the_languages(language, text):
    with translation.override(language):
        assert short_number(1234.1667) == text


def test_cells_leave_room_so_that_units_line_up():
    figures = Figures([3, 2.5, 1.17, None])
    assert [figures.cell(value) for value in (3, 2.5, 1.17, None)] == [
        '<span data-room=".17">3</span>',
        '<span data-room="7">2.5</span>',
        "1.17",
        "–",
    ]
