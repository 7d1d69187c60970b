import html
import re

import pytest

from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.sharing.pages.embedding import FRAMEABLE
from tests import factories, hall
from tests.leagues.access.routes import all_routes
from tests.leagues.access.world import MARK, build_world


def is_frameable(response):
    policy = response["Content-Security-Policy"]
    assert ("frame-ancestors *" in policy) == ("X-Frame-Options" not in response)
    return "frame-ancestors *" in policy


def offered_frame(page):
    code = html.unescape(re.search(r'<code id="embed">(.*?)</code>', page.text)[1])
    return {name: html.unescape(value) for name, value in re.findall(r'(\w+)="([^"]*)"', code)}


@pytest.mark.parametrize("privacy", ["public", "private"])
def test_only_listed_pages_can_be_framed_and_they_hold_no_form_and_nothing_private(
    client, club, privacy
):
    world = build_world(club)
    client.force_login(world.staff["owner"])
    framed = set()
    for route in all_routes():
        for address in [] if route.is_api else route.addresses(world.aimed_at(privacy)):
            response = client.get(address, {"embed": ""})
            if is_frameable(response):
                framed.add(route.name)
                assert not re.search("<form|<input|masthead|/admin/|/me/", response.text), address
                assert MARK not in response.text.lower(), address
                assert '<base target="_blank">' in response.text
    assert framed == FRAMEABLE


def test_the_released_address_shows_the_standings_and_can_be_cut_short(client, club):
    hall.schnapsen(club, "knockout", 4, rounds=2)
    for address in ("/c/club/night/embed/?top=2", "/c/club/night/?embed&top=2"):
        response = client.get(address)
        assert is_frameable(response)
        assert response.text.count('<td class="rank">') == 2
        assert '<a href="/c/club/night/">Open the whole page</a>' in response.text


def test_before_play_a_frame_lists_who_has_entered_and_ranks_nobody(client, club):
    factories.make_event(club, names=["Bea", "Anna"])
    page = client.get("/c/club/night/embed/").text
    assert page.index("Who has entered") < page.index("Anna") < page.index("Bea")
    assert 'class="rank"' not in page


def test_a_page_offers_a_snippet_that_frames_it_and_is_not_frameable_itself(client, club):
    event = hall.schnapsen(club, "knockout", 4, rounds=2)
    events.update_event(event, COMMAND, name='The "<big>" & night')
    page = client.get("/c/club/night/bracket/?fbclid=tracking")
    frame = offered_frame(page)
    assert frame["src"] == "http://testserver/c/club/night/bracket/?embed"
    assert frame["title"] == 'The "<big>" & night'
    framed = client.get(frame["src"])
    assert is_frameable(framed)
    assert 'class="bracket"' in framed.text
    assert "Share or embed" not in framed.text
    assert not is_frameable(client.get("/c/club/night/bracket/"))
    assert "Share or embed" not in client.get("/c/club/night/seats/").text


def test_a_snippet_keeps_the_choice_and_links_lead_to_whole_pages(client, club):
    hall.schnapsen(club, "swiss", 122, rounds=1)
    frame = offered_frame(client.get("/c/club/night/cross-table/?page=2"))
    assert frame["src"] == "http://testserver/c/club/night/cross-table/?page=2&embed"
    links = re.findall(r'<a [^>]*href="([^"]*)"', client.get(frame["src"]).text)
    assert "?page=1" in links
    assert not [link for link in links if "embed" in link]


def test_the_print_tab_offers_the_same_snippet(client, club):
    event = factories.make_event(club, names=2)
    client.force_login(factories.make_staff(club))
    on_the_page = offered_frame(client.get("/c/club/night/"))
    assert offered_frame(client.get(f"/admin/events/{event.pk}/print/")) == on_the_page


def test_a_frame_says_so_once_its_event_is_private_even_to_staff(client, club):
    event = factories.make_event(club, names=["Anna", "Bea"])
    client.force_login(factories.make_staff(club))
    assert "Anna" in client.get("/c/club/night/?embed").text
    events.update_event(event, COMMAND, public=False)
    gone = client.get("/c/club/night/?embed")
    assert gone.status_code == 404
    assert is_frameable(gone)
    assert "it is not public" in gone.text
    assert "Share or embed" not in client.get("/c/club/night/").text
