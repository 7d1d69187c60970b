from datetime import date

import pytest
from django.template.defaultfilters import date as written
from django.utils import translation

from games.decks import suit_name
from leagues.core.names import sort_key
from leagues.core.wording import format_number, words

NAMES = ["Zsolt", "Özséb", "Csaba", "Ottó", "Zulejka", "Czinege", "Ödön", "Ábel", "Adél"]


@pytest.mark.parametrize(
    ("language", "order"),
    [
        ("de", "Ábel Adél Csaba Czinege Ödön Ottó Özséb Zsolt Zulejka"),
        ("hu", "Ábel Adél Czinege Csaba Ottó Ödön Özséb Zulejka Zsolt"),
    ],
)
def test_names_are_sorted_by_the_readers_alphabet(language, order):
    with translation.override(language):
        assert sorted(NAMES, key=sort_key) == order.split()


@pytest.mark.parametrize(
    ("language", "number", "day"),
    [
        ("en", "-1234.3333", "1 February 2026"),
        ("de", "-1234,3333", "1. Februar 2026"),
        ("hu", "-1234,3333", "2026. február 1."),
    ],
)
def test_numbers_and_dates_are_written_the_local_way(language, number, day):
    with translation.override(language):
        assert format_number(-1234 - 1 / 3) == number
        assert written(date(2026, 2, 1)) == day


def test_hearts_have_two_names_in_hungarian_and_one_in_english():
    hearts = [suit_name("H", pattern) for pattern in ("french", "tell")]
    assert [str(suit) for suit in hearts] == [words(suit) for suit in hearts] == ["Hearts"] * 2
    with translation.override("hu"):
        assert [words(suit) for suit in hearts] == ["Kőr", "Piros"]
