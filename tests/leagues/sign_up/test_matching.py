import pytest

from games.errors import Conflict, Refusal
from leagues.core.actors import COMMAND, VISITOR
from leagues.events.services import entries
from leagues.models import LogEntry
from leagues.players.services.forgetting import forget_player
from leagues.players.services.merging import merge_players
from leagues.players.services.players import add_player, delete_player, save_player
from leagues.sign_up.services import reviewing, sign_ups
from tests.leagues.sign_up.helpers import open_event, playing, sign_up, states


def test_a_name_neither_finds_a_member_nor_gives_a_hidden_one_away(club):
    event = open_event(club, names=["Shy", "Known"])
    shy = save_player(club.players.get(name="Shy"), COMMAND, {"hidden": True})
    add_player(club, "Never played", COMMAND)
    for name in ("Shy", "Known", "Never played"):
        assert sign_up(event, name).player.unconfirmed
    assert playing(event) == [f"Player {shy.pk}", "Known", "Shy", "Known (B)", "Never played"]


def test_a_matched_member_outlives_the_sign_up(club):
    event, anna = open_event(club, capacity=1), add_player(club, "Anna Berger", COMMAND)
    bert = add_player(club, "Bert", COMMAND)
    entered, waiting = sign_up(event, "Anni"), sign_up(event, "Berti")
    assert reviewing.match(entered, anna, COMMAND).player == anna
    with pytest.raises(Conflict, match="already"):
        reviewing.match(waiting, anna, COMMAND)
    reviewing.match(waiting, bert, COMMAND)
    assert reviewing.clear_away(event, COMMAND) == 0
    sign_ups.cancel(entered, VISITOR)
    assert (playing(event), list(club.players.all())) == (["Bert"], [anna, bert])


def test_a_member_takes_a_strangers_entry_as_a_further_ticket(club):
    event = open_event(club, format="knockout", names=["Anna"], format_options={"max_entries": 2})
    anna = club.players.get()
    reviewing.match(sign_up(event, "Anni"), anna, COMMAND)
    assert playing(event) == ["Anna", "Anna #2"]
    with pytest.raises(Conflict):
        reviewing.match(sign_up(event, "Annerl"), anna, COMMAND)


def test_partners_are_matched_one_by_one(club):
    event = open_event(club, "bauernschnapsen", "knockout")
    member, pair = add_player(club, "Alois", COMMAND), sign_up(event, "Al & Bo")
    with pytest.raises(Refusal, match="which of the partners"):
        reviewing.match(pair, member, COMMAND)
    reviewing.match(pair, member, COMMAND, newcomer=club.players.get(name="Al").pk)
    reviewing.match(pair, None, COMMAND)
    assert playing(event) == ["Alois & Bo"]
    assert not club.players.filter(unconfirmed=True).exists()


def test_clearing_away_takes_only_what_strangers_alone_brought(club):
    event, other = open_event(club, capacity=4, names=["Member"]), open_event(club, slug="other")
    paid, elsewhere, _, _ = (sign_up(event, name) for name in ("Paid", "Twice", "Junk", "More"))
    late = add_player(club, "Late", COMMAND)
    sign_ups.sign_up_member(event, late, late)
    entries.update_entry(paid.entry, COMMAND, paid=True)
    entries.add_entry(other, [elsewhere.player_id], COMMAND)
    assert reviewing.clear_away(event, COMMAND) == 3
    assert states(event) == [("Paid", "entered"), ("Late", "entered")]
    assert [each.name for each in club.players.all()] == ["Late", "Member", "Paid", "Twice"]
    assert "Junk" not in str(list(LogEntry.objects.values()))


def test_forgetting_a_member_takes_the_name_that_they_typed(club):
    event, anna = open_event(club), add_player(club, "Anna Berger", COMMAND)
    reviewing.match(sign_up(event, "Nannerl"), anna, COMMAND)
    forget_player(anna, COMMAND)
    assert (states(event), event.entries.count()) == ([], 1)


@pytest.mark.parametrize("how", ["forgotten", "deleted", "merged"])
def test_the_list_moves_up_when_a_member_who_held_a_place_goes(club, how):
    event = open_event(club, names=["Anna"], capacity=2, sign_up="approve")
    twin = add_player(club, "Anni", COMMAND)
    sign_ups.sign_up_member(event, twin, twin)
    assert sign_up(event, "Bert").state == "waiting"
    if how == "merged":
        merge_players(club.players.get(name="Anna"), twin, COMMAND)
    else:
        (forget_player if how == "forgotten" else delete_player)(twin, COMMAND)
    assert states(event)[-1] == ("Bert", "pending")
