import pytest

from scoring.table_sizes import split_field


@pytest.mark.parametrize(
    ("count", "size", "allowed", "expected"),
    [
        (12, 4, range(4, 6), ((4, 4, 4), 0)),
        (14, 4, range(4, 6), ((5, 5, 4), 0)),
        (11, 4, range(4, 6), ((5, 5), 1)),
        (11, 4, range(2, 13), ((4, 4, 3), 0)),
        (14, 4, range(2, 5), ((4, 4, 3, 3), 0)),
        (14, 4, range(4, 5), ((4, 4, 4), 2)),
        (7, 2, range(2, 13), ((2, 2, 2), 1)),
        (3, 4, range(2, 13), ((3,), 0)),
        (3, 4, range(4, 6), ((), 3)),
        (0, 4, range(2, 13), ((), 0)),
    ],
)
def test_tables_grow_else_shrink_else_some_sit_out(count, size, allowed, expected):
    assert split_field(count, size, allowed) == expected


def test_the_director_may_prefer_sit_outs():
    assert split_field(14, 4, range(4, 6), prefer_sit_outs=True) == ((4, 4, 4), 2)


def test_everyone_is_counted_once_at_tables_the_game_allows():
    for allowed in (range(2, 3), range(2, 5), range(4, 6), range(5, 6), range(2, 13)):
        for size in allowed:
            for count in range(60):
                sizes, out = split_field(count, size, allowed)
                assert sum(sizes) + out == count
                assert all(each in allowed for each in sizes)
                assert out < size
