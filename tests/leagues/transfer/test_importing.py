import io
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from games.errors import Conflict, Refusal
from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.models import Club, Entry, Event, Player, Round
from leagues.models.imports import Import
from leagues.players.services import players
from leagues.transfer.display.exports import results_export
from leagues.transfer.services.imports import saving
from leagues.transfer.services.imports.planning import Target
from leagues.transfer.services.imports.undoing import undo_import
from leagues.transfer.spreadsheets.writing import as_csv
from tests import factories
from tests.leagues.transfer.importing import EVENINGS, cards, codes, scores, take_in
from tests.leagues.transfer.spreadsheets.files import workbook

TOTALS = {"Anna": (3, 6), "Ben": (3, 4)}


def run(command, *arguments):
    out, err = io.StringIO(), io.StringIO()
    call_command(command, *map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


@pytest.fixture
def file(tmp_path, transactional_db):
    path = tmp_path / "scores.csv"
    path.write_text(EVENINGS)
    return path


def test_each_row_becomes_a_finished_scorecard_in_file_order_within_its_date(club):
    take_in(club, "Date,Anna,Ben\n2024-02-01,9,0\n2024-01-05,2,0\n2024-01-05,1,0")
    assert [card.result["totals"][0] for card in cards(club)] == [2, 1, 9]
    assert {card.state for card in cards(club)} == {"finished"}
    event = club.events.get()
    assert (event.public, event.date, event.rounds.count()) == (False, date(2024, 1, 5), 2)


def test_names_in_a_windows_1252_file_are_imported_intact(file):
    file.write_bytes("Müller;Jörg\r\n3;1\r\n".encode("cp1252"))
    run("import_results", file, "--club", "new", "--event", "old")
    assert scores(Club.objects.get(slug="new")) == {"Müller": (1, 3), "Jörg": (1, 1)}


def test_the_command_puts_its_result_on_standard_output_and_the_rest_on_standard_error(file):
    out, err = run("import_results", file, "--club", "new", "--event", "old")
    assert out == "Imported: 3 matches, 2 new players.\n"
    assert "3/3" in err
    assert "a column for each player" in err
    run("undo_import", Import.objects.get().pk)
    assert not Event.objects.exists()


def test_a_dry_run_and_a_fault_save_nothing_not_even_the_club(file):
    out, _ = run("import_results", file, "--club", "new", "--event", "old", "--dry-run")
    assert out.startswith("Ready to import: 3 matches")
    file.write_text("Date,Anna,Ben\n1/2/2024,1,2")
    with pytest.raises(CommandError, match=r"(?s)Row 2, column A \(Date\).*--date-order"):
        run("import_results", file, "--club", "new", "--event", "old")
    assert not Club.objects.exists()


def test_flags_override_what_is_detected(file):
    file.write_text("Date,Ana,Ben,Beers\n1/2/2024,1,2,7\n1/2/2024,50,50,0")
    flags = "--date-order mdy --column Beers=ignore --rename ana=Anna --skip-rows 3 --lowest-wins"
    run("import_results", file, "--club", "new", "--event", "old", *flags.split())
    assert list(scores(Club.objects.get()).items()) == [("Anna", (1, 1)), ("Ben", (1, 2))]
    assert Event.objects.get().date == date(2024, 1, 2)


def test_a_failure_while_saving_leaves_nothing(club, monkeypatch):
    def full_disk(*arguments, **more):
        raise OSError

    monkeypatch.setattr(saving, "insert_rows", full_disk)
    with pytest.raises(OSError):
        take_in(club, EVENINGS)
    assert not any(model.objects.exists() for model in (Event, Player, Import))


def test_an_import_overtaken_by_the_same_one_does_not_double(club, monkeypatch):
    def overtaken(plan):
        monkeypatch.undo()
        take_in(club, EVENINGS)
        return saving.report_on(plan)

    monkeypatch.setattr(saving, "report_on", overtaken)
    assert take_in(club, EVENINGS).repeated == 3
    assert scores(club) == TOTALS


def test_a_sheet_saved_another_way_does_not_double(club):
    take_in(club, EVENINGS)
    rows = [["BEN", "anna", "Datum"], [2, 0, "12.1.2024"], [1, 3, "5.1.2024"], [1, 3, "5.1.2024"]]
    assert take_in(club, workbook(S=rows)).record is None
    assert scores(club) == TOTALS


def test_a_grown_sheet_adds_only_its_new_rows_even_identical_ones(club):
    take_in(club, EVENINGS)
    report = take_in(club, EVENINGS + "2024-01-12,0,2\n2024-01-19,5,5")
    assert (report.matches, report.repeated) == (2, 3)
    assert scores(club) == {"Anna": (5, 11), "Ben": (5, 11)}


def test_corrections_and_renamed_players_do_not_bring_old_rows_back(club):
    take_in(club, EVENINGS, names={"Ben": "Benedikt"})
    factories.hand_in(cards(club)[0], totals=[4, 1])
    anna = club.players.get(name="Anna")
    anna.name = "Anna Berger"
    players.save_player(anna, COMMAND)
    assert take_in(club, EVENINGS).record is None
    mended = EVENINGS.replace("Anna,Ben", "Anna Berger,Benedikt").replace("3,1", "4,1", 1)
    assert take_in(club, mended).record is None


def test_a_row_corrected_in_the_sheet_is_warned_about(club):
    take_in(club, EVENINGS)
    assert "matches_vanished" in codes(take_in(club, EVENINGS.replace("0,2", "0,3")))


def test_two_undated_evenings_may_share_a_result(club):
    first = "Anna,Ben\n1,0\n2,0\n0,3\n0,4"
    take_in(club, first)
    assert take_in(club, "Anna,Ben\n1,0\n5,0\n0,6\n0,7").matches == 4
    assert take_in(club, first + "\n9,8").matches == 1


def test_repeats_can_be_asked_for_and_are_pointed_out_across_events(club):
    take_in(club, EVENINGS)
    assert take_in(club, EVENINGS, Target("old", allow_repeats=True)).matches == 3
    assert "matches_elsewhere" in codes(take_in(club, EVENINGS, Target("other")))


def test_exported_results_import_again_to_the_same_standings(club):
    take_in(club, EVENINGS.replace("Anna", "=1+1"))
    exported = as_csv(*results_export(club.events.all()))
    assert take_in(club, exported).record is None
    take_in(club, exported, Target("copy"))
    assert scores(club, "copy") == {"=1+1": (3, 6), "Ben": (3, 4)}


def test_known_players_are_reused_and_near_names_are_never_merged(club):
    for name in ("ANNA", "Benn"):
        players.add_player(club, name, COMMAND)
    assert "similar_names" in codes(take_in(club, EVENINGS))
    assert [player.name for player in club.players.all()] == ["ANNA", "Ben", "Benn"]


def test_namesakes_must_be_told_apart(club):
    for _ in range(2):
        players.add_player(club, "Anna", COMMAND)
    with pytest.raises(Refusal, match=r"Anna, Anna \(2\)"):
        take_in(club, EVENINGS)
    take_in(club, EVENINGS, names={"Anna": "Anna (2)"})
    assert set(scores(club)) == {"Anna (2)", "Ben"}


def test_results_are_checked_against_the_game(club):
    with pytest.raises(Refusal, match="Row 2: Schnapsen is played at tables of 2"):
        take_in(club, "A,B,C\n1,2,3", Target("old", game="schnapsen"))
    report = take_in(club, "Anna,Ben\n12,-4\n104,80", Target("old", game="snerts"))
    assert "short_of_target" in codes(report)
    assert scores(club) == {"Anna": (2, 116), "Ben": (2, 76)}
    with pytest.raises(Conflict, match="other rules"):
        take_in(club, EVENINGS, Target("old", game="points"))


def test_an_event_with_a_draw_takes_no_import(club):
    factories.make_event(club, format="swiss", slug="old", names=4)
    with pytest.raises(Conflict, match="has a draw"):
        take_in(club, EVENINGS)


def test_a_sheet_can_be_split_into_an_event_for_each_date(club):
    assert take_in(club, EVENINGS, Target("old", split="day")).events == [
        "old-2024-01-05",
        "old-2024-01-12",
    ]
    assert take_in(club, EVENINGS, Target("old", split="day")).record is None


def test_undoing_removes_all_that_the_import_made_and_nothing_else(club):
    players.add_player(club, "Anna", COMMAND)
    undo_import(take_in(club, EVENINGS).record, COMMAND)
    assert [player.name for player in club.players.all()] == ["Anna"]
    assert not any(model.objects.exists() for model in (Event, Entry, Round, Import))
    take_in(club, EVENINGS)
    assert scores(club) == TOTALS


def test_undoing_keeps_what_came_later(club):
    first = take_in(club, EVENINGS).record
    second = take_in(club, "Date,Anna,Cy\n2024-02-01,1,7").record
    undo_import(first, COMMAND)
    assert scores(club) == {"Anna": (1, 1), "Cy": (1, 7)}
    assert [round_.number for round_ in Round.objects.all()] == [1]
    undo_import(second, COMMAND)
    assert not Player.objects.exists()
    assert not Event.objects.exists()


def test_undoing_keeps_a_table_that_staff_added(club):
    record = take_in(club, EVENINGS).record
    event = events.reopen_event(club.events.get(), COMMAND)
    factories.hand_in(factories.make_table(event), totals=[8, 1])
    undo_import(record, COMMAND)
    assert scores(club) == {"Anna": (1, 8), "Ben": (1, 1)}


def test_undoing_asks_before_it_loses_a_correction(club):
    record = take_in(club, EVENINGS).record
    factories.hand_in(cards(club)[0], totals=[4, 1])
    with pytest.raises(Conflict):
        undo_import(record, COMMAND)
    undo_import(record, COMMAND, confirm=True)
    assert not cards(club).exists()


def test_a_list_of_players_adds_the_missing_ones_once_and_can_be_undone(club, file):
    players.add_player(club, "Anna Kiss", COMMAND)
    file.write_text("Vorname;Nachname;Kategorie\nanna;kiss;\nJörg;Müller;Senioren, Gäste")
    for _ in range(2):
        run("import_players", file, "--club", club.slug)
    assert [(p.name, p.categories) for p in club.players.all()] == [
        ("Anna Kiss", []),
        ("Jörg Müller", ["Senioren", "Gäste"]),
    ]
    undo_import(Import.objects.get(), COMMAND)
    assert club.players.count() == 1
