import pytest

from games.registry import GAMES
from games.rules import resolve_rules
from games.slips import LINES_ON_A_PAGE, slip_layout
from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.scorecards.services.table_links import link_paths
from leagues.templatetags.kibitz import qr_code
from tests import factories, hall

PRINT_OUTS = ["", "slips/", "blank-slips/", "names/", "tables/", "standings/", "bracket/"]


def printed(client, event, path):
    return client.get(f"/admin/events/{event.pk}/print/{path}")


def test_a_scorer_can_open_every_print_out_before_and_after_the_draw(client, club, scorer):
    client.force_login(scorer)
    event = hall.schnapsen(club, "knockout", 5)
    assert {printed(client, event, path).status_code for path in PRINT_OUTS} == {200}
    factories.draw(event)
    for path in ("names/", "tables/", "standings/", "bracket/"):
        assert "Ádám Tűzkő" in printed(client, event, path).text
    assert {printed(client, event, f"slips/?round={n}").status_code for n in (2, "x")} == {404}


def test_names_are_listed_alphabetically_whatever_their_accents(client, club, scorer):
    client.force_login(scorer)
    event = hall.schnapsen(club, "swiss", 6)
    factories.draw(event)
    page = printed(client, event, "names/").text
    order = [page.index(name) for name in ("Ádám", "Ede", "Jörg", "Łucja", "Őrsné", "Zoë")]
    assert order == sorted(order)


def test_a_slip_carries_its_own_link_only_where_tables_may_score(client, club, scorer):
    client.force_login(scorer)
    event = hall.schnapsen(club, "swiss", 4)
    done, playing = factories.draw(event)
    hall.win_for_first([done])
    assert "<img" not in printed(client, event, "slips/").text
    event = events.update_event(event, COMMAND, table_scoring="confirm")
    page = printed(client, event, "slips/").text
    assert page.count("<img") == 1
    code = qr_code("http://testserver" + link_paths(event, [playing])[playing.pk])
    assert code.replace("'", "&#x27;") in page


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_slip_fits_a_page(game):
    for preset in game.presets:
        for sides in game.table_sizes:
            layout = slip_layout(resolve_rules(game.key, preset), sides)
            assert 1 <= len(layout.deals) * len(layout.side_lines) <= LINES_ON_A_PAGE


@pytest.mark.parametrize(
    ("game", "preset", "deals"),
    [("bauernschnapsen", "two_bummerl", 27), ("snapszer_two", None, 15), ("le_truc", None, 11)],
)
def test_a_slip_has_lines_enough_for_a_long_game(game, preset, deals):
    assert len(slip_layout(resolve_rules(game, preset), 2).deals) == deals


def test_a_slip_asks_what_its_game_declares():
    snerts = slip_layout(resolve_rules("snerts"), 4)
    assert list(map(str, snerts.side_lines)) == [
        "Cards in the middle",
        "Cards left in the pile",
        "Running total",
    ]
    schnapsen = slip_layout(resolve_rules("schnapsen", "tournament"), 2)
    assert (schnapsen.counts_down_from, len(schnapsen.games)) == (7, 3)
    four, five = (slip_layout(resolve_rules("snapszer", "series"), sides) for sides in (4, 5))
    assert (len(four.deals), len(five.deals)) == (10, 12)
    assert [str(column.label) for column in five.columns[len(four.columns) :]] == ["Sitting out"]
