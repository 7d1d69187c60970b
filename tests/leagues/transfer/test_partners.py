"""Sheets in which partners change, in and out."""

import csv
from dataclasses import replace
from unittest.mock import patch

import pytest
from django.utils import translation

from games.errors import Refusal
from leagues.core.actors import COMMAND
from leagues.models import Entry, Event, Player
from leagues.rounds.services.rounds import HandDraw
from leagues.transfer.display.event_exports import cross_table_export, draw_export
from leagues.transfer.display.exports import results_export
from leagues.transfer.services.imports import planning
from leagues.transfer.services.imports.planning import Target
from leagues.transfer.services.imports.undoing import undo_import
from leagues.transfer.spreadsheets.writing import as_csv, as_xlsx
from tests.factories import hand_in, make_event, standings_rows
from tests.leagues.ratings.past import ratings
from tests.leagues.rounds.night import ids, next_round
from tests.leagues.transfer.importing import cards, codes, take_in

HEADINGS = "Date,Team A 1,Team A 2,Team B 1,Team B 2,Score A,Score B\n"
FIRST = HEADINGS + "2025-03-04,Anna,Ben,Cilli,Dan,10,4\n"
CHANGING = FIRST + (
    "2025-03-04,Ben,Emil,Cilli,Dan,10,6\n"
    "2025-03-04,Ben,Fay,Cilli,Emil,10,2\n"
    "2025-03-11,Ben,Emil,Cilli,Fay,10,7\n"
    "2025-03-11,Ben,Dan,Cilli,Emil,10,5\n"
    "2025-03-11,Ben,Fay,Cilli,Dan,10,8\n"
)
LATER = "2025-03-18,Anna,Fay,Dan,Emil,10,0\n"
WINS = {"Ben": 6, "Emil": 2, "Fay": 2, "Anna": 1, "Dan": 1, "Cilli": 0}


def figures(club, metric="points", slug="old"):
    rows = standings_rows(club.events.get(slug=slug))
    return {row["name"]: row["metrics"][metric] for row in rows}


def take_in_as_release_1(club, sheet):
    """It gave each partner a side of their own."""
    read = planning.read_matches

    def apart(*arguments):
        results = read(*arguments)
        matches = [
            replace(
                match,
                sides=tuple((name,) for side in match.sides for name in side),
                scores=tuple(score for score in match.scores for _ in range(2)),
            )
            for match in results.matches
        ]
        return replace(results, matches=matches)

    with patch.object(planning, "read_matches", apart):
        return take_in(club, sheet)


def test_each_changing_partner_gets_the_whole_result_once_until_it_is_undone(club):
    report = take_in(club, CHANGING)
    assert "partners_change" in codes(report)
    assert figures(club) == WINS
    rated = ratings(club).rows
    assert {row["name"]: row["wins"] for row in rated} == WINS
    assert figures(club, "score")["Cilli"] == 32
    assert take_in(club, CHANGING).repeated == 6
    undo_import(report.record, COMMAND)
    assert not any(model.objects.exists() for model in (Event, Entry, Player))


def test_fixed_pairs_and_kept_teams_are_one_entry_each(club):
    take_in(club, FIRST)
    assert figures(club) == {"Anna & Ben": 1, "Cilli & Dan": 0}
    assert take_in(club, CHANGING, keep_teams=True).matches == 5
    assert figures(club)["Ben & Emil"] == 2
    assert "also_in_pairs" in codes(take_in(club, CHANGING + LATER))


def test_an_evening_without_a_change_joins_those_who_are_ranked_alone(club):
    take_in(club, CHANGING)
    take_in(club, "Date,Anna & Fay,Dan & Emil\n2025-03-18,10,0", split_teams=True)
    assert figures(club) == WINS | {"Anna": 2, "Fay": 3}


def test_the_game_must_allow_the_sides(club):
    sheet = HEADINGS + "2025-03-04,Al,Bo,Cy,Di,2,1\n2025-03-04,Al,Cy,Bo,Di,2,0"
    with pytest.raises(Refusal, match="Row 2: Schnapsen is not played in teams"):
        take_in(club, sheet, Target("old", game="schnapsen"))
    with pytest.raises(Refusal, match="Row 2: Teams of 2 cannot play Briscola with 3 sides"):
        take_in(club, "A+B,C+D,E+F\n2,1,0", Target("old", game="briscola"), split_teams=True)
    take_in(club, sheet, Target("old", game="briscola"))
    assert figures(club) == {"Al": 2, "Bo": 1, "Cy": 1, "Di": 0}


@pytest.mark.parametrize("dated", [True, False])
def test_what_release_1_imported_is_not_counted_twice(club, dated):
    def written(sheet):
        return sheet if dated else "\n".join(row.partition(",")[2] for row in sheet.splitlines())

    first = take_in_as_release_1(club, written(CHANGING))
    hand_in(cards(club)[0], totals=[10, 10, 5, 5])
    again = take_in(club, written(CHANGING + LATER))
    assert (again.matches, again.repeated) == (1, 6)
    assert "partners_stored_apart" in codes(again)
    mended = written(CHANGING).replace("10,4", "10,5")
    assert take_in(club, mended).record is None
    assert "matches_elsewhere" in codes(take_in(club, written(CHANGING), Target("other")))
    undo_import(first.record, COMMAND, confirm=True)
    take_in(club, written(CHANGING))
    assert figures(club) == WINS | {"Anna": 2, "Fay": 3}


@pytest.mark.parametrize(("language", "write"), [("en", as_csv), ("de", as_csv), ("hu", as_xlsx)])
def test_downloaded_results_import_again_with_their_sides(club, language, write):
    take_in(club, CHANGING)
    take_in(club, "Date,Anna,Ben\n" + "2025-04-01,1,0\n" * 3)
    if language != "de":
        take_in(club, "Date,Anna+Ben+Dan,Cilli\n2025-04-08,3,1", split_teams=True)
    with translation.override(language):
        file = write(*results_export(club.events.all()))
    assert take_in(club, file).record is None
    take_in(club, file, Target("copy"))
    for metric in "points", "score":
        assert figures(club, metric, "copy") == figures(club, metric)


def test_downloads_name_each_partner(club):
    event = make_event(club, "points", "swiss", "ABCD")
    drawn = next_round(event, HandDraw([[ids(event, "AC"), ids(event, "BD")]]))
    hand_in(drawn.scorecards.get(), totals=[10, 4])

    def read(export, *columns):
        rows = csv.DictReader(as_csv(*export).splitlines())
        return [" ".join(row[column] for column in columns) for row in rows]

    results = read(results_export([event]), "Name", "Partner", "Score", "Place")
    assert results == ["A C 10 1", "C A 10 1", "B D 4 2", "D B 4 2"]
    seats = read(draw_export(event), "Seat", "Name", "Partner")
    assert seats == ["1 A C", "1 C A", "2 B D", "2 D B"]
    assert cross_table_export(event)[1][1][2:] == [1, "10 : 4 (with 2 against 3, 4)"]


def test_in_snapszer_changing_partners_keep_a_score_each(club):
    sheet, target = FIRST + "2025-03-04,Ben,Cilli,Anna,Dan,10,6\n", Target("old", game="snapszer")
    assert "partners_change" in codes(take_in(club, sheet, target))
    assert figures(club, "score") == {"Anna": 16, "Ben": 20, "Cilli": 14, "Dan": 10}
    again = take_in(club, sheet, target)
    assert (again.repeated, "partners_stored_apart" in codes(again)) == (2, False)
