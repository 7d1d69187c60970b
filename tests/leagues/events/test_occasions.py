import re

import pytest
from django.urls import reverse

from scoring.formats.registry import FORMATS
from tests.factories import make_event
from tests.leagues.pages import OpenPage


@pytest.fixture
def set_up(client, club, director):
    client.force_login(director)

    def opened(query):
        address = reverse("director:new_event", args=[club.slug]) + query
        response = client.get(address)
        form = OpenPage(response, "name")
        form.address = address
        return response.text, form

    return opened


def formats_in(html):
    return re.findall(r'name="format" id="format-(\w+)"', html)


@pytest.mark.parametrize(
    ("occasion", "in_view"),
    [
        ("night", ["free", "rotation", "drive"]),
        ("tournament", ["swiss", "knockout", "round_robin", "double_knockout", "lives"]),
        ("ladder", ["ladder", "keizer"]),
        ("league", ["round_robin", "keizer"]),
        ("nonsense", list(FORMATS)),
    ],
)
def test_an_occasion_shows_its_formats_and_keeps_the_others(club, set_up, occasion, in_view):
    page, form = set_up(f"?for={occasion}")
    assert formats_in(page.split("More choices")[0]) == in_view
    assert sorted(formats_in(page)) == sorted(FORMATS)
    form.save(name="Ours")
    event = club.events.get()
    assert (event.stages.get().format, event.public) == (in_view[0], False)
    assert event.self_report == ("confirm" if occasion == "ladder" else "off")


def test_a_night_starts_from_the_last_night_and_not_from_the_last_cup(club, set_up):
    make_event(club, "snapszer", "rotation", slug="tuesday")
    make_event(club, "schnapsen", "knockout", slug="cup")
    set_up("?for=night")[1].save()
    event = club.events.get(slug="club-night")
    assert (event.game, event.stages.get().format) == ("snapszer", "rotation")


def test_a_game_that_makes_no_ladder_says_so(club, set_up):
    make_event(club, "snapszer")
    assert "Not possible with this game: Ladder." in set_up("?for=ladder")[0]


def test_a_copy_shows_its_details_and_takes_changes_to_them(client, club, set_up):
    like = make_event(club, venue="The Crown", table_scoring="confirm", sign_up="open")
    set_up(f"?copy={like.pk}")[1].save(name="Moved", venue="", start_time="19:30")
    moved = club.events.get(name="Moved")
    assert (moved.venue, f"{moved.start_time:%H:%M}") == ("", "19:30")
    assert (moved.table_scoring, moved.sign_up) == ("confirm", "open")

    older_page = {"name": "Same", "date": "2026-03-01", "game": like.game, "format": "free"}
    client.post(reverse("director:new_event", args=[club.slug]) + f"?copy={like.pk}", older_page)
    same = club.events.get(name="Same")
    assert (same.venue, same.table_scoring, same.sign_up) == ("The Crown", "confirm", "open")


def test_sign_up_for_a_private_event_is_pointed_out(set_up):
    form = set_up("?for=tournament")[1]
    warning = "Visitors cannot sign up until the event is public."
    assert warning in form.save(preview="1", sign_up="open").text
    assert warning not in form.save(preview="1", sign_up="open", public="on").text
