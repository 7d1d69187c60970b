import json

import pytest

from games.errors import Refusal
from leagues.core.actors import COMMAND
from leagues.models import SheetKind
from leagues.players.services.forgetting import forget_player
from leagues.players.services.former_names import name_digest
from leagues.players.services.merging import merge_players
from leagues.players.services.players import add_player, delete_player, save_player
from leagues.players.services.roster import Roster
from leagues.transfer.services.club_file.reading import read_club
from leagues.transfer.services.imports.planning import Target
from leagues.transfer.services.imports.sources import target_of
from leagues.transfer.services.imports.spreadsheets import import_spreadsheet, open_spreadsheet
from leagues.transfer.spreadsheets.choices import Choices
from tests.factories import make_club
from tests.leagues.players.test_merging_and_forgetting import everything_stored
from tests.leagues.transfer.importing import cards, take_in
from tests.leagues.transfer.test_club_file import written


def test_a_digest_is_of_one_name_in_one_club(club):
    assert name_digest(club, "Jörg  MÜLLER") == name_digest(club, "jörg müller")
    assert name_digest(club, "Jörg") != name_digest(club, "Jorg")
    assert name_digest(club, "Jörg") != name_digest(make_club("other"), "Jörg")


def test_former_names_follow_renaming_merging_and_forgetting(club):
    first, second, last = (add_player(club, name, COMMAND) for name in ("Ana", "Anne", "Anna"))
    save_player(first, COMMAND, {"name": "Anni", "distinction": "senior"})
    assert Roster(club).former("ANA") == first
    merge_players(second, first, COMMAND)
    merge_players(last, second, COMMAND)
    forget_player(last, COMMAND)
    roster = Roster(club)
    assert {roster.former(n) for n in ("Ana", "Anni", "Anni (senior)", "Anne", "Anna")} == {last}
    assert roster.former("Bea") is None


def test_a_newcomer_wins_over_a_former_name_for_as_long_as_they_exist(club):
    forgotten = forget_player(add_player(club, "Anna", COMMAND), COMMAND)
    newcomer = add_player(club, "Anna", COMMAND)
    assert (Roster(club).candidates("Anna"), Roster(club).former("Anna")) == ([newcomer], None)
    save_player(newcomer, COMMAND, {"name": "Anna Neu"})
    assert Roster(club).former("Anna") == newcomer
    delete_player(newcomer, COMMAND)
    assert Roster(club).former("Anna") == forgotten


def test_former_names_move_with_the_club_unreadably(club):
    forget_player(add_player(club, "Quillfeather", COMMAND), COMMAND)
    file = written(club)
    assert b"quill" not in file.lower()
    moved = read_club(file, COMMAND, "moved")
    assert Roster(moved).former("Quillfeather") == moved.players.get()


def test_a_club_file_with_a_faulty_key_is_refused(club):
    content = json.loads(written(club))
    content["club"]["digest_key"] = "x" * 40
    with pytest.raises(Refusal) as refused:
        read_club(json.dumps(content).encode(), COMMAND, "moved")
    assert refused.value.code == "bad_club_file"


@pytest.mark.slow
@pytest.mark.parametrize("split", [None, "day"])
def test_a_sheet_grows_on_after_a_member_and_its_events_lost_the_name(club, split):
    sheet = "Date,Karl Maier,Ben\n2024-01-05,3,1\n"
    take_in(club, sheet, Target("karl-maier", "Karl Maiers Runde", split=split))
    karl = forget_player(club.players.get(name="Karl Maier"), COMMAND)
    take_in(club, sheet + "2024-01-05,2,2\n2024-01-12,0,2\n", target_of(club.sources.get()))
    assert cards(club).filter(seats__entry__players=karl).count() == cards(club).count() == 3
    assert club.events.count() == (2 if split else 1)
    assert "maier" not in everything_stored()


def test_a_list_of_players_does_not_bring_former_names_back(club):
    anna, anne, karl = (add_player(club, name, COMMAND) for name in ("Anna", "Anne", "Karl"))
    merge_players(anna, anne, COMMAND)
    forget_player(karl, COMMAND)
    sheet = open_spreadsheet(SheetKind.PLAYERS, b"Name\nAnne\nKarl\nBea\n", "all.csv", Choices())
    import_spreadsheet(club, sheet, None, COMMAND)
    assert [str(each) for each in club.players.all()] == ["Anna", "Bea", f"Player {karl.pk}"]
