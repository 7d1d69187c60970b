"""Pages that would grow past 100 KB come in parts."""

import re

import pytest

from leagues.rounds.pages import public as brackets
from leagues.standings.display import standings
from tests.factories import draw, hand_in, make_event


def names_in(text):
    return re.findall(r">(P\d+)<", text)


@pytest.mark.parametrize("page", ["", "embed/"])
def test_standings_come_in_pages_that_miss_nobody(client, club, monkeypatch, page):
    monkeypatch.setattr(standings, "ROWS_PER_PAGE", 1)
    hand_in(draw(make_event(club, format="swiss", names=4))[0], totals=[9, 2])
    texts = [client.get(f"/c/club/night/{page}?page={number}").text for number in (1, 2, 3, 4)]
    rows = [names_in(text.partition("</table>")[0]) for text in texts]
    assert sorted(rows) == [["P1"], ["P2"], ["P3"], ["P4"]]
    assert "Page 2 of 4" in texts[1]
    # The open table is beside the rows of the two who sit at it.
    assert sum("Playing now" in text for text in texts) == (0 if page else 2)


def test_a_bracket_comes_in_pages(client, club, monkeypatch):
    monkeypatch.setattr(brackets, "BRACKET_LINES", 4)
    monkeypatch.setattr(brackets, "PICTURES_PER_PAGE", 1)
    draw(make_event(club, format="knockout", names=8))
    first, second = (
        set(names_in(client.get(f"/c/club/night/bracket/?page={number}").text)) for number in (1, 2)
    )
    assert (len(first), len(second), len(first | second)) == (4, 4, 8)
