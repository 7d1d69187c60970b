import pytest

from games.decks import PATTERNS, card_name, deck_cards, deck_suits
from games.registry import GAMES


def test_every_deck_holds_as_many_cards_as_its_size_says():
    for key, pattern in PATTERNS.items():
        assert [len(deck_cards(key, size)) for size in pattern.sizes] == list(pattern.sizes)


OF_20 = {"schnapsen", "snapszer_two", "bauernschnapsen", "dreierschnapsen"}


@pytest.mark.parametrize(
    ("pattern", "size", "games"),
    [
        ("tell", 20, OF_20),
        ("tell", 32, {*OF_20, "sixty_six", "snapszer", "snapszer_three", "le_truc"}),
        ("italian", 40, {"briscola", "briscola_chiamata"}),
        ("french", 52, set(GAMES)),
        ("tell", 52, set()),
    ],
)
def test_a_deck_suits_the_games_whose_cards_it_holds(pattern, size, games):
    suited = {key for key, game in GAMES.items() if deck_suits(game, pattern, size)}
    assert suited == games | {"points"}


def test_a_card_goes_by_the_names_of_its_deck():
    names = [str(card_name("QD", pattern)) for pattern in PATTERNS]
    assert names == ["Queen of Diamonds", "Over of Bells", "Knight of Coins"]
