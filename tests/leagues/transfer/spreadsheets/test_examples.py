"""Made-up sheets in the shapes of real clubs' sheets, each saved in many ways."""

import csv
import io
from collections import Counter
from datetime import date
from pathlib import Path

import pytest

from tests.leagues.transfer.spreadsheets.files import (
    answers,
    days,
    members,
    notices,
    question,
    read,
    results,
    workbook,
)

EXAMPLES = Path(__file__).with_name("examples")


def as_text(rows, delimiter=",", **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **dialect).writerows(rows)
    return file.getvalue()


def typed(cell):
    for kind in (int, float, date.fromisoformat):
        try:
            return kind(cell)
        except ValueError:
            continue
    return cell


WAYS = {
    "plain": lambda rows: as_text(rows, lineterminator="\n"),
    "byte order mark": lambda rows: as_text(rows).encode("utf-8-sig"),
    "German Excel": lambda rows: as_text([["Übersicht"], *rows], ";").encode("cp1252"),
    "Unicode text": lambda rows: as_text(rows, "\t").encode("utf-16"),
    "old Mac": lambda rows: as_text(rows, lineterminator="\r", quoting=csv.QUOTE_ALL),
    "title rows": lambda rows: as_text([["Card club 2025"], [], *rows]),
    "margins": lambda rows: as_text([[], *(["", *row, "", ""] for row in rows), ["", ""]]),
    "padded": lambda rows: as_text([[f" {cell} " for cell in row] for row in rows], "|"),
    "workbook": lambda rows: workbook(Sheet=[list(map(typed, row)) for row in rows]),
    "behind a cover": lambda rows: workbook(Cover=[["Card club"]], Sheet=rows),
}


SLOW_WAYS = ("workbook", "behind a cover")


@pytest.fixture(
    params=[pytest.param(way, marks=[pytest.mark.slow] * (way in SLOW_WAYS)) for way in WAYS]
)
def saved(request):
    def save(name):
        text = (EXAMPLES / f"{name}.csv").read_text()
        rows = csv.reader(text.splitlines(), delimiter=";" if ";" in text else ",")
        return WAYS[request.param](list(rows))

    return save


def totals(sheet, /, **choices):
    found = Counter()
    matches = results(sheet, **choices).matches
    for match in matches:
        for side, score in zip(match.sides, match.scores, strict=True):
            found.update(dict.fromkeys(side, score))
    return len(matches), dict(found)


@pytest.mark.parametrize(
    ("name", "matches", "scores"),
    [
        ("both-sides-with-bye", 3, {"Anna": 14, "Cilli": 12, "Ben": 5}),
        ("pairs-with-bye", 1, {"Anna": 9, "Ben": 9, "Cilli": 6, "Dan": 6}),
        ("form-export", 4, {"Anna": 312, "Ben": 219, "Cilli": 357}),
        ("players-and-winner", 3, {"Anna": 2, "Cilli": 1, "Ben": 0}),
        ("score-statistics", 2, {"Anna": 760, "Ben": 820}),
        ("number-as-first-heading", 3, {"Anna": 21, "Ben": 30, "Cilli": 25, "Dan": 22}),
    ],
)
def test_results_are_read_unasked(saved, name, matches, scores):
    assert totals(saved(name)) == (matches, scores)


def test_changing_partners_win_together(saved):
    matches = results(saved("changing-partners")).matches
    wins = Counter(name for m in matches for name in m.sides[m.scores.index(max(m.scores))])
    assert wins == {"Ben": 6, "Emil": 2, "Fay": 2, "Anna": 1, "Dan": 1}


def test_byes_are_counted(saved):
    assert "3 byes" in notices(saved("both-sides-with-bye"))
    assert "1 bye " in notices(saved("pairs-with-bye"))


def test_running_totals_are_asked_about(saved):
    yes, no = answers(saved("running-totals"), totals)
    assert yes == (4, {"Anna": 4, "Ben": 4, "Cilli": -8, "Dan": 0})
    assert no == (4, {"Anna": 17, "Ben": 15, "Cilli": -19, "Dan": -13})


def test_a_year_that_may_come_first_is_asked_about(saved):
    day_first, year_first = answers(saved("two-digit-year-first"), days)
    assert year_first == ["2025-11-14", "2025-12-19", "2026-01-09", "2026-02-13"]
    assert day_first[0] == "2009-01-26"


def test_an_unknown_date_has_three_ways_past(saved):
    sheet = saved("unknown-date")
    assert "(Date): “unknown”" in str(question(sheet).message)
    assert answers(sheet, days) == [
        ["2025-03-04", "2025-03-04", "2025-03-18"],
        ["2025-03-04", "2025-03-18"],
        ["None"] * 3,
    ]


def test_headings_and_towns_are_no_members(saved):
    assert members(saved("members-heading-as-player")) == ["Anna", "Ben", "Cilli"]
    assert members(saved("members-unknown-headings")) == ["Anna Berger", "Ben Ott", "Cilli Moser"]


def test_results_are_found_beside_fuller_workings():
    sheet = (EXAMPLES / "workbook-with-workings.xlsx").read_bytes()
    assert read(sheet) == ["Anna 7, Ben 3", "Ben 7, Cilli 5", "Cilli 2, Anna 7"]
    assert "Only the sheet “Results” was read" in notices(sheet)
