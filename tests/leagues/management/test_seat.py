import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from scoring.rotation.seating import Seating, meetings


def seat(arguments):
    out, err = StringIO(), StringIO()
    call_command("seat", *arguments.split(), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def test_json_lists_rounds_of_tables_of_players_numbered_from_one():
    out, err = seat("--players 24 --rounds 7 --seed 5 --format json")
    plan = [Seating.of(tables) for tables in json.loads(out)]
    assert [sorted(seating.seated) for seating in plan] == [list(range(1, 25))] * 7
    assert set(meetings(plan).values()) == {1}
    assert err == "Seed 5. Nobody meets twice.\n"
    assert seat("--players 24 --rounds 7 --seed 5 --format json")[0] == out


def test_the_table_names_who_sits_out_and_the_notice_counts_repeats():
    out, err = seat("--players 3 --rounds 6 --table-size 2")
    assert out.count("Sit out") == 6
    assert "Pairs that meet more than once: 3, none more than 2 times." in err


@pytest.mark.parametrize("wrong", ["--players 1", "--rounds 0", "--rounds 201", "--table-size 13"])
def test_a_number_out_of_range_is_refused_by_name(wrong):
    with pytest.raises(CommandError, match=f"{wrong.split()[0]} takes a number from"):
        seat(f"--players 8 --rounds 2 {wrong}")
