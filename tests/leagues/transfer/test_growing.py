import io
import json
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from games.errors import Conflict
from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.models import Source
from leagues.players.services import forgetting, merging, players
from leagues.transfer.services.imports import planning
from leagues.transfer.services.imports.undoing import undo_import
from tests import factories
from tests.leagues.api.caller import Caller
from tests.leagues.ratings.past import season_rows
from tests.leagues.transfer.importing import cards, scores
from tests.leagues.transfer.spreadsheets.files import workbook

HEAD = "Date,Anna,Ben\n"
WEEKS = HEAD + "2024-01-05,3,1\n2024-01-05,9,4\n2024-01-12,0,2\n"
NEXT = "2024-01-19,5,6\n"


@pytest.fixture
def run(club, tmp_path):
    def send(sheet, *flags, event="old"):
        path = tmp_path / f"sheet-{len(list(tmp_path.iterdir()))}.csv"
        path.write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
        out = io.StringIO()
        where = ["--club", club.slug, "--event", event]
        call_command("import_results", path, *where, *flags, stdout=out, stderr=out)
        return out.getvalue()

    return send


def counted(club):
    """Matches that count, by event."""
    slugs = cards(club).exclude(round=None).values_list("event__slug", flat=True)
    return {slug: list(slugs).count(slug) for slug in set(slugs)}


NIGHTS = {"old-2024-01-05": 2, "old-2024-01-12": 1, "old-2024-01-19": 1}


@pytest.mark.parametrize("event", ["old", "old-2024-01-05"])
@pytest.mark.parametrize("from_release_one", [False, True])
def test_new_nights_of_a_split_sheet_get_their_own_events(club, run, event, from_release_one):
    run(WEEKS, "--split", "day", "--lowest-wins", "--event-name", "Friday")
    if from_release_one:
        Source.objects.all().delete()
    run(WEEKS + NEXT, event=event)
    assert counted(club) == NIGHTS
    last = club.events.get(slug="old-2024-01-19")
    assert (last.name, last.rules.lowest_wins) == ("Friday 2024-01-19", True)
    assert club.sources.get().imports.count() == 2


def test_splitting_later_or_renaming_a_night_counts_nothing_twice(club, run):
    run(WEEKS)
    run(WEEKS + NEXT, "--split", "day")
    events.update_event(club.events.get(slug="old-2024-01-19"), COMMAND, slug="cup")
    assert "nothing new" in run(WEEKS + NEXT)
    assert counted(club) == {"old": 3, "cup": 1}


def test_a_sheet_follows_its_renamed_event(club, run):
    run(WEEKS)
    events.update_event(club.events.get(), COMMAND, slug="history")
    run(WEEKS + NEXT)
    run(WEEKS + NEXT + NEXT)
    assert counted(club) == {"history": 5}


def test_the_reading_outlasts_a_new_player_a_title_and_a_moving_total(club, run):
    flags = ["--column", "Beers=ignore", "--date-order", "dmy", "--multiply", "2"]
    run("Date,Anna,Ben,Beers\n1/2/2024,1.5,1,7\nKassa,9,9,9\n", *flags, "--skip-rows", "3")
    grown = "Our scores\nDate,Anna,Ben,Cilli,Beers\n"
    grown += "1/2/2024,1.5,1,,7\n8/2/2024,2,0,4,3\nKassa,1,2,3,4\n"
    assert "read in the same way" in run(grown)
    assert scores(club) == {"Anna": (2, 7), "Ben": (2, 2), "Cilli": (1, 8)}


def test_a_sheet_saved_as_a_workbook_is_still_known(club, run):
    run(WEEKS, "--split", "day")
    rows = [["Datum", "Anna", "Ben"], ["5.1.2024", 3, 1], ["5.1.2024", 9, 4], ["12.1.2024", 0, 2]]
    run(workbook(S=[["Date", "Anna", "Ben"], *rows[1:], ["19.1.2024", 5, 6]]))
    assert counted(club) == NIGHTS


def test_a_kept_encoding_gives_way_when_the_file_is_saved_anew(club, run):
    sheet = "Date,Győző,Ben\n2024-01-05,3,1\n"
    run(sheet.encode("cp1250"), "--encoding", "windows-1250")
    run((sheet + "2024-01-06,1,1\n").encode("cp1250"))
    run(sheet + "2024-01-06,1,1\n2024-01-07,1,1\n")
    assert scores(club) == {"Győző": (3, 5), "Ben": (3, 3)}


def test_another_sheet_with_the_same_headings_is_read_by_itself(club, run):
    run(WEEKS, "--multiply", "2")
    run(HEAD + NEXT, event="cup")
    run(HEAD + "2024-02-02,1,0\n", "--afresh")
    assert scores(club, "cup") == {"Anna": (1, 5), "Ben": (1, 6)}
    assert scores(club)["Anna"] == (4, 25)


def test_a_name_mapping_holds_and_can_be_taken_back(club, run):
    run(WEEKS, "--rename", "Ben=Benedikt Ott")
    assert "Ben → Benedikt Ott" in run(WEEKS + NEXT)
    assert scores(club)["Benedikt Ott"] == (4, 13)
    run(WEEKS + NEXT + "2024-01-26,1,2\n", "--rename", "Ben=Ben")
    assert scores(club)["Ben"] == (1, 2)
    assert "ben" not in str(list(Source.objects.values())).lower()


def test_forgotten_and_merged_members_do_not_come_back(club, run):
    run(WEEKS)
    kept = players.add_player(club, "Benedikt", COMMAND)
    merging.merge_players(kept, club.players.get(name="Ben"), COMMAND)
    forgetting.forget_player(club.players.get(name="Anna"), COMMAND)
    run(WEEKS + NEXT)
    run("Ben,Anna\n1,2\n", event="other")
    assert club.players.count() == 2
    assert sorted(scores(club).values()) == [(4, 13), (4, 17)]


@pytest.mark.parametrize(
    ("old", "new"),
    [("01-12", "01-13"), ("0,2", "0,3"), ("0,2", "7,1"), ("2024-01-05", "2023-01-05")],
)
def test_a_changed_row_waits_until_it_is_applied(club, run, old, new):
    run(WEEKS)
    mended = WEEKS.replace(old, new, 1) + NEXT
    said = run(mended)
    assert "It was imported as" in said
    assert "--changed apply" in said
    assert scores(club) == {"Anna": (4, 17), "Ben": (4, 13)}
    assert "1 correction" in run(mended, "--changed", "apply")
    assert "differ" not in run(mended)
    run(mended, event="fresh")
    assert scores(club) == scores(club, "fresh")


def test_a_corrected_date_moves_the_match_to_its_night(club, run):
    run(WEEKS, "--split", "day")
    run(WEEKS.replace("05,9", "12,9"), "--changed", "apply")
    assert counted(club) == {"old-2024-01-05": 1, "old-2024-01-12": 2}


def test_a_whole_evening_under_another_date_is_noticed(club, run):
    night = HEAD + "2024-01-05,3,1\n2024-01-05,9,4\n2024-01-05,0,2\n"
    run(night)
    assert "3 changed rows are left out" in run(night.replace("01-05", "01-06"))
    assert counted(club) == {"old": 3}


def test_weekly_files_with_equal_results_all_count_with_a_warning(club, run):
    run(HEAD + "2024-01-05,1,0\n")
    assert "very like a match" in run(HEAD + "2024-01-12,1,0\n")
    assert counted(club) == {"old": 2}


def test_an_undated_sheet_grows_under_each_weeks_date(club, run):
    sheet = "Anna,Ben\n3,1\n9,4\n0,2\n"
    run(sheet, "--date", "2024-01-05", "--split", "day")
    run(sheet + "5,5\n", "--date", "2024-01-12")
    run(sheet + "5,5\n6,1\n", "--date", "2024-01-19")
    assert counted(club) == NIGHTS | {"old-2024-01-05": 3}


def test_a_vanished_row_counts_until_it_is_voided_and_can_return(club, run):
    run(WEEKS)
    shorter = WEEKS.replace("2024-01-05,9,4\n", "")
    assert "No longer in the sheet: “2024-01-05: Anna 9, Ben 4”" in run(shorter)
    assert counted(club) == {"old": 3}
    assert "1 removal" in run(shorter, "--vanished", "apply")
    assert counted(club) == {"old": 2}
    run(WEEKS)
    assert scores(club) == {"Anna": (3, 12), "Ben": (3, 7)}


def test_undoing_corrections_in_any_order_loses_and_doubles_nothing(club, run):
    run(WEEKS)
    run(WEEKS.replace("0,2", "0,30"), "--changed", "apply")
    run(WEEKS.replace("0,2", "0,50"), "--changed", "apply")
    third, second, _ = club.imports.all()
    undo_import(second, COMMAND, confirm=True)
    assert scores(club)["Ben"] == (3, 55)
    undo_import(third, COMMAND)
    assert scores(club)["Ben"] == (3, 7)
    assert "nothing new" in run(WEEKS)


def test_a_match_corrected_at_the_desk_meanwhile_is_not_voided(club, run, monkeypatch):
    run(WEEKS)
    finish = planning.Plan.finish

    def overtaken(plan, *args):
        factories.hand_in(cards(club).filter(round__date="2024-01-12").first(), totals=[1, 1])
        finish(plan, *args)

    monkeypatch.setattr(planning.Plan, "finish", overtaken)
    with pytest.raises(Exception, match="kept changing") as caught:
        run(WEEKS.replace("0,2", "0,3"), "--changed", "apply")
    assert isinstance(caught.value.__cause__, Conflict)
    assert counted(club) == {"old": 3}


@pytest.mark.parametrize("seed", range(3))
def test_applying_every_change_gives_the_table_of_a_fresh_import(club, run, seed):
    rng = random.Random(seed)

    def row():
        return [
            f"2024-01-{rng.randint(10, 13)}",
            *rng.sample(["Al", "Bo", "Cy"], 2),
            rng.randint(0, 3),
            2,
        ]

    rows = [row() for _ in range(20)]
    for _ in range(4):
        sheet = "Date,Home,Away,Score 1,Score 2\n" + "\n".join(",".join(map(str, r)) for r in rows)
        run(sheet, "--changed", "apply", "--vanished", "apply")
        rows.pop(rng.randrange(len(rows)))
        for cell in (0, 3):
            rng.choice(rows)[cell] = row()[cell]
        rows += [row(), row()]
    run(sheet, event="fresh")
    assert scores(club) == scores(club, "fresh")


def test_the_api_needs_no_options_for_a_known_sheet(club, run, director):
    run(WEEKS, "--split", "day")
    client = Caller(director).client

    def send(sheet, **options):
        body = {"file": SimpleUploadedFile("a.csv", sheet.encode()), "options": json.dumps(options)}
        return client.post(f"/api/v1/clubs/{club.slug}/imports/", body).json()

    report = send(WEEKS.replace("0,2", "0,3") + NEXT, changed="apply")
    assert (report["matches"], report["corrected"], report["removed"]) == (2, 1, 0)
    assert counted(club) == NIGHTS
    assert send(WEEKS, afresh=True)["error"]["code"] == "no_event"


@pytest.mark.parametrize(
    ("sheet", "flags"),
    [
        (WEEKS + "2024-01-19,2.5,6\n", ["--multiply", "2"]),
        (
            "Date,Anna,Ben,Cy\n2024-01-05,3,1,0\n2024-01-05,9,4,0\n2024-01-12,0,2,0\n2024-01-19,5,6,1",
            [],
        ),
    ],
    ids=["another scale", "a new column filled with zeros"],
)
def test_a_sheet_whose_rows_all_differ_is_asked_about(club, run, sheet, flags):
    run(WEEKS)
    with pytest.raises(CommandError, match="--same-sheet --changed apply"):
        run(sheet, *flags)
    run(sheet, *flags, "--same-sheet", "--changed", "apply")
    assert counted(club) == {"old": 4}


def duels(seed, count):
    rng = random.Random(seed)
    scores = ["2,0", "2,1", "0,2", "1,2"]
    return [
        f"{','.join(rng.sample(['Al', 'Bo', 'Cy', 'Di'], 2))},{rng.choice(scores)}\n"
        for _ in range(count)
    ]


DUELS = "Home,Away,Score 1,Score 2\n"


def test_undated_results_that_recur_by_chance_grow_week_by_week(club, run):
    for week in range(2, 6):
        run(DUELS + "".join(duels(0, week * 6)), "--date", f"2024-01-0{week}")
    assert "nothing new" in run(DUELS + "".join(duels(0, 30)), "--date", "2024-01-05")
    assert counted(club) == {"old": 30}


def test_undated_evenings_that_share_half_their_results_are_asked_about(club, run):
    run(DUELS + "Al,Bo,2,0\nCy,Di,2,1\nAl,Cy,0,2\nBo,Di,2,1\n")
    second = DUELS + "Al,Bo,2,0\nCy,Di,0,2\nAl,Cy,0,2\nBo,Di,2,0\n"
    with pytest.raises(CommandError, match="--no-same-sheet"):
        run(second)
    run(second, "--no-same-sheet")
    assert counted(club) == {"old": 8}


def test_a_player_added_to_an_old_row_is_a_correction(club, run):
    sheet = "Date,Anna,Ben,Cy\n2024-01-05,3,1,2\n2024-01-05,9,4,1\n2024-01-12,0,2,"
    run(sheet)
    assert "1 changed row left out" in run(sheet + "7")
    assert counted(club) == {"old": 3}


def test_a_corrected_name_leaves_nobody_behind_in_the_season(club, run):
    sheet = f"Date,{DUELS}" + "2024-01-05,Al,Bo,9,1\n2024-01-05,Al,Cy,8,2\n2024-01-05,Bo,{},7,3"
    run(sheet.format("Otto"))
    run(sheet.format("Cy"), "--changed", "apply")
    points = [round(total) for *_, total in season_rows(club.seasons.get())]
    assert points == [100, 67, 33]


def test_undoing_a_removal_does_not_double_a_row_that_came_back(club, run):
    run(WEEKS)
    run(WEEKS.replace("2024-01-12,0,2\n", ""), "--vanished", "apply")
    run(WEEKS)
    back, removal, first = club.imports.all()
    for record in (removal, back):
        undo_import(record, COMMAND)
        assert counted(club) == {"old": 3}
    undo_import(first, COMMAND)
    assert not club.events.exists()


def test_a_weekly_command_outlasts_forgetting_whom_its_events_were_named_after(club, run):
    sheet = WEEKS.replace("Anna", "Rosa Wolf")
    run(sheet, "--split", "day", event="rosa-wolf-abend")
    forgetting.forget_player(club.players.get(name="Rosa Wolf"), COMMAND)
    run(sheet + NEXT, event="rosa-wolf-abend")
    assert sorted(counted(club).values()) == [1, 1, 2]
    assert "rosa" not in str(list(club.events.values("slug", "name"))).lower()
