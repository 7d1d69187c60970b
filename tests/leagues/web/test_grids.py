import pytest

from leagues.web.grids import is_stacked


@pytest.mark.parametrize(
    ("columns", "results", "stacked"),
    [
        (4, ["2:1"], False),
        (4, ["2:1", "walkover"], True),
        (4, ["381:219"], True),
        (7, ["381:219"], True),
        (10, ["1381:219"], False),
        (6, [], True),
        (12, ["2½–1½"], True),
        (13, ["2–1"], False),
    ],
)
def test_a_grid_is_stacked_only_where_that_makes_it_fit(columns, results, stacked):
    assert is_stacked(columns, results) == stacked
