import pytest

from games.errors import Conflict, Refusal
from leagues.core.actors import COMMAND
from leagues.decks import services as decks
from leagues.scorecards.services import scorekeeping, seats
from leagues.scorecards.services.opening import open_scorecard
from tests.factories import change, entry_ids, hand_in, make_club, make_event, make_table
from tests.leagues.scorecards.helpers import add_decks, table_of


def backs(card):
    return [seat.deck and seat.deck.back for seat in open_scorecard(card.pk).seats]


def test_a_deck_must_be_the_clubs_and_hold_the_games_cards(club):
    card = table_of(club, "snapszer", 4)
    (short,) = add_decks(club, "red", pattern="tell", size=20)
    (full,) = add_decks(club, "green", pattern="tell", size=32)
    (foreign,) = add_decks(make_club("other"), "blue")
    for deck, reason in ((short, "lacks cards"), (foreign, "no such deck")):
        with pytest.raises(Refusal, match=reason):
            decks.assign_decks(card, [deck.pk], COMMAND)
    decks.assign_decks(card, [full.pk], COMMAND)
    assert decks.table_pattern(open_scorecard(card.pk).scorecard) == "tell"


def test_a_deck_is_at_one_unfinished_table_at_a_time(club):
    event = make_event(club, "schnapsen", names=4)
    first, second = make_table(event, [0, 1]), make_table(event, [2, 3])
    (deck,) = add_decks(club, "red")
    decks.assign_decks(first, [deck.pk], COMMAND)
    with pytest.raises(Conflict, match="is at table 1"):
        decks.assign_decks(second, [deck.pk], COMMAND)
    hand_in(first, totals=[7, 0])
    decks.assign_decks(second, [deck.pk], COMMAND)
    scorekeeping.reopen_match(first, change(first))
    assert [open_scorecard(card.pk).scorecard.deck for card in (first, second)] == [None, deck]


def test_backs_at_a_snerts_table_differ_however_they_are_spelt_or_edited(club):
    card = table_of(club, "snerts")
    red, also_red, blue = add_decks(club, "Red", " RED ", "blue")
    with pytest.raises(Refusal, match="Two decks"):
        decks.assign_decks(card, [red.pk, also_red.pk], COMMAND)
    decks.assign_decks(card, [red.pk, blue.pk], COMMAND)
    blue.back = "red"
    with pytest.raises(Refusal, match="Two decks"):
        decks.save_deck(blue, COMMAND)


def test_handing_out_leaves_enough_variety_for_the_next_table(club):
    event = make_event(club, "snerts", names=6)
    first, second, third = (make_table(event, [n, n + 1]) for n in (0, 2, 4))
    add_decks(club, "blue", "green", "red", "red")
    with pytest.raises(Conflict, match="not enough"):
        decks.hand_out_round(first.round, COMMAND)
    assert [backs(card) for card in (first, second, third)] == [
        ["red", "blue"],
        ["green", "red"],
        [None, None],
    ]


def test_a_leaver_hands_their_deck_on_to_a_joiner(club):
    event = make_event(club, "snerts", names=4)
    card, ids = make_table(event, [0, 1, 2]), entry_ids(event)
    add_decks(club, "a", "b", "c")
    decks.hand_out_decks(card, COMMAND)
    seats.leave_table(card, ids[0], change(card))
    seats.join_table(card, ids[3], change(card))
    decks.hand_out_decks(card, COMMAND)
    assert backs(card) == [None, "b", "c", "a"]
