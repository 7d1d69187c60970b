import re

import pytest

from games.fields import Choice, Flag, Named
from games.match_rules import describe_level_match, describe_match
from games.registry import GAMES
from games.rules import resolve_rules
from leagues.core.actors import COMMAND
from leagues.decks.services import save_deck
from leagues.models import Deck
from leagues.rules.services.rule_changes import change_rules
from tests.factories import make_event

SHEET = "/c/club/night/rules/"


def in_words(rules):
    game, options = rules.game, rules.options
    parts = [*game.describe_play(options, rules.preset, "french"), *game.describe_scoring(options)]
    parts += [*describe_match(rules), describe_level_match(rules, decisive=False)]
    return " ".join(map(str, parts))


def other_values(field, value):
    if isinstance(field, Flag):
        return [not value]
    if isinstance(field, Choice | Named):
        return set(field.choices if isinstance(field, Choice) else field.names) - {value}
    return [(value or 0) + 1]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_option_shows_in_the_wording(game):
    usual = resolve_rules(game.key, None, {"target": 50, "deals": None})
    assert "%(" not in in_words(usual)
    for field in game.options:
        for value in other_values(field, usual.options[field.name]):
            changed = resolve_rules(game.key, None, usual.options | {field.name: value})
            assert in_words(changed) != in_words(usual), field.name


def test_the_sheet_follows_the_events_options_and_tie_breaks(client, club):
    event = make_event(club, "schnapsen", "swiss", preset="tournament", points={"win": 3})
    page = client.get(SHEET).text
    assert "Sharp rules" in page
    assert "3 for a win, 0.5 for a draw" in page
    assert page.index("Buchholz") < page.index("Score difference")
    change_rules(event, resolve_rules("schnapsen", None, {"target": 9}), COMMAND)
    page = client.get(SHEET).text
    assert "reaches 9" in page
    assert "Sharp rules" not in page


def test_the_sheet_speaks_of_the_clubs_own_cards_unless_asked_otherwise(client, club):
    save_deck(Deck(club=club, pattern="tell", size=32, back="oak"), COMMAND)
    make_event(club, "snapszer")
    assert "King and Over" in client.get(SHEET).text
    assert "King and Queen" in client.get(SHEET + "french/").text
    assert client.get(SHEET + "tarot/").status_code == 404


def test_a_private_events_sheet_is_not_found(client, club):
    make_event(club, "snerts", public=False)
    assert client.get(SHEET).status_code == 404


def test_german_sixty_six_has_german_words_and_schnapsen_austrian_ones(client, club):
    def in_german(game):
        event = make_event(club, game, slug=game)
        return client.get(event.get_absolute_url() + "rules/", HTTP_ACCEPT_LANGUAGE="de").text

    german, austrian = in_german("sixty_six"), in_german("schnapsen")
    assert not re.search("Atout|[zZ]u(ge)?dreh|herunter", german)
    assert all(word in german for word in ("Trumpf", "decken"))
    assert all(word in austrian for word in ("Atout", "zudrehen"))
