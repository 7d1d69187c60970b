import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from leagues.management.json_lines import LONGEST_LINE
from tests.games.examples import EXAMPLES, narrowed
from tests.games.test_referee import SCHNAPSEN

GOOD = json.dumps({"game": "points", "sides": 2, "deals": [{"scores": [3, 1]}]})


@pytest.fixture
def run(tmp_path):
    def run(command, content):
        path, out = tmp_path / "requests.jsonl", io.StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            call_command(command, str(path), stdout=out)
            refused = False
        except CommandError:
            refused = True
        return [json.loads(line) for line in out.getvalue().splitlines()], refused

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_are_read_however_they_were_saved(run, encoding, newline):
    answers, refused = run("score", newline.join([GOOD, "", GOOD, " ", ""]).encode(encoding))
    assert [answer["totals"] for answer in answers] == [[3, 1], [3, 1]]
    assert not refused


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b"{nope", "bad_json"),
        (b"\xff\xc0", "bad_json"),
        (b"[1]", "not_an_object"),
        (b"[" * 200_000, "nested_too_deeply"),
        (b'{"game": ' + b"[" * 800 + b"]" * 800 + b"}", "not_a_choice"),
        (b'{"sides": ' + b"9" * 5000 + b"}", "number_too_long"),
        (b'{"game": "\\ud800"}', "not_a_choice"),
        (b'{"game": "points", "game": "snerts"}', "name_twice"),
        (GOOD.replace("3", "NaN").encode(), "not_whole"),
        (GOOD.replace("3", "9" * 400).encode(), "out_of_range"),
        (b"x" * (3 * LONGEST_LINE), "line_too_long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_answered_and_the_next_still_scored(run, line, code):
    (_, bad, after), refused = run("score", b"\n".join([GOOD.encode(), line, GOOD.encode()]))
    assert (bad["error"]["code"], after["winners"], refused) == (code, [0], True)


def test_the_referee_names_the_move_or_null(run):
    records = [SCHNAPSEN | {"moves": moves} for moves in (["AH", "JC", "claim"], ["AH", "AH"], [])]
    (legal, *faults), refused = run("referee", "\n".join([*map(json.dumps, records), "?"]))
    assert (legal["points"], refused) == ([0, 3], True)
    assert [fault["error"]["move"] for fault in faults] == [2, None, None]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent"):
        call_command("score", str(tmp_path / "absent"))


@pytest.mark.slow
def test_every_example_holds_through_standard_input_without_a_database(tmp_path):
    done = subprocess.run(
        [sys.executable, Path(__file__).parents[3] / "manage.py", "score"],
        input="\n".join(json.dumps(example["request"]) for example in EXAMPLES).encode(),
        capture_output=True,
        env=os.environ | {"KIBITZ_HOME": str(tmp_path / "home")},
    )
    expected = [example["expected"] for example in EXAMPLES]
    assert narrowed(list(map(json.loads, done.stdout.splitlines())), expected) == expected
    assert done.returncode == 1
    assert not (tmp_path / "home").exists()
