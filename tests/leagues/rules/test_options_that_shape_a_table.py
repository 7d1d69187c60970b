import pytest

from games.errors import Conflict, Refusal
from games.rules import resolve_rules
from leagues.core.actors import COMMAND
from leagues.decks.services import suitable_decks
from leagues.rules.services.rule_changes import change_rules
from tests.factories import add_deal, draw, hand_in, make_event
from tests.leagues.scorecards.helpers import add_decks, address, table_of, text_of

FOUR = {"dealer_shares": True}


@pytest.mark.parametrize(("options", "sizes"), [({}, [3, 3]), (FOUR, [3, 4])])
def test_three_handed_snapszer_seats_four_only_where_the_dealer_shares(club, options, sizes):
    event = make_event(club, "snapszer_three", "rotation", 7, options=options)
    assert sorted(card.seats.count() for card in draw(event)) == sizes


def test_tables_of_four_need_their_option_from_start_to_finish(club):
    with pytest.raises(Refusal, match="allow only 3"):
        make_event(club, "snapszer_three", "rotation", format_options={"table_size": 4})
    card = table_of(club, "snapszer_three", 4, options=FOUR)
    hand_in(card, totals=[24, 3, 2, 9])
    with pytest.raises(Conflict, match="no tables of 4"):
        change_rules(card.event, resolve_rules("snapszer_three"), COMMAND, confirm=True)


def test_the_nines_need_a_deck_that_has_them_and_reach_the_card_counter(client, scorer, club):
    _short, long = (*add_decks(club, "oak", size=20), *add_decks(club, "vine", size=24))
    card = table_of(club, "snapszer_two", options={"nines": True})
    assert suitable_decks(card.event) == [long]
    client.force_login(scorer)
    assert "Nine 0" in text_of(client.get(address(card)))


def test_a_dreierschnapsen_scorecard_marks_each_loser_for_themselves(client, club):
    card = table_of(club, "dreierschnapsen", 3)
    add_deal(card, {"contract": "gang", "by": 1, "won": True})
    add_deal(card, {"contract": "kontrabauernschnapser", "by": 0, "won": True})
    page = client.get(f"{card.event.get_absolute_url()}scorecards/{card.pk}/").text
    assert page.index("Bummerl: 1") < page.index("Bummerl: 2")
