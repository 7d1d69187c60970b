import html
import io
import re
from datetime import date, time

import pytest
from PIL import Image, ImageColor

from leagues.clubs.colours import palettes
from leagues.clubs.services import save_club, save_look
from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.hosting.lanes import Lane, lane_for
from leagues.models import Player, Scorecard, Season
from leagues.players.services.players import save_player
from leagues.seasons.services.seasons import save_season
from leagues.sharing.display.picture import draw_picture
from leagues.teams.services.divisions import divisions_of
from leagues.teams.services.set_up import set_up_league
from tests import factories, hall, teams

NIGHT = "/c/club/night/"


def graph(client, address=NIGHT, **headers):
    page = client.get(address, headers=headers).text
    found = re.findall(r'property="og:([\w:]+)" content="([^"]*)"', page)
    return {name: html.unescape(value) for name, value in found}


def picture(client, properties):
    response = client.get(properties["image"])
    assert (response.status_code, response["Content-Type"]) == (200, "image/png")
    image = Image.open(io.BytesIO(response.content))
    assert (image.format, image.size) == ("PNG", (1200, 630))
    return image


def shown(client, address):
    properties = graph(client, address)
    picture(client, properties)
    return properties["title"].removesuffix(" · Test Club"), properties["description"]


@pytest.fixture
def table(club):
    event = factories.make_event(club, names=["Anna", "Győző"], date=date(2024, 3, 1))
    table = factories.make_table(event)
    factories.hand_in(table, totals=[9, 4])
    return table


def test_before_play_a_link_says_when_and_where(client, club):
    when = {"date": date(2100, 1, 8), "start_time": time(19, 30), "venue": "The <Inn>"}
    factories.make_event(club, "schnapsen", names=4, name='The "big" night', **when)
    assert shown(client, NIGHT) == (
        'The "big" night',
        "Coming up: Friday · 8 January 2100 · 19:30, The <Inn> · Schnapsen",
    )
    assert "The <Inn>" not in client.get(NIGHT).text


def test_every_kind_of_page_names_its_leaders(client, club, table):
    events.finish_event(table.event, COMMAND)
    save_season(Season(club=club, name="Spring", slug="spring", public=True), COMMAND)
    anna = Player.objects.get(name="Anna")
    expected = {
        "night/": ("Club night", "Final standings: 1. Anna (1), 2. Győző (0) · "),
        "night/rounds/": ("Club night", "Final standings: 1. Anna (1)"),
        f"night/scorecards/{table.pk}/": ("Anna – Győző", "Won by Anna: Anna (9), Győző (4) · "),
        "": ("Test Club", "Club night · Final standings: 1. Anna (1)"),
        "~seasons/spring/": ("Spring", "In the lead: 1. Anna ("),
        "~ratings/points/": ("Ratings · ", "Too close to rank so far · Players: 2 · Matches: 1"),
        "~ratings/": ("Ratings · ", "Too close to rank so far"),
        f"~players/{anna.pk}/": ("Anna", "Matches: "),
    }
    for address, starts in expected.items():
        found = shown(client, f"/c/club/{address}")
        assert (
            tuple(text[: len(start)] for text, start in zip(found, starts, strict=True)) == starts
        )


def test_a_league_names_the_leader_of_each_public_division(client, club):
    pasted = "Top:\nAnt;Inn;Ann\nBee;Inn;Ben\nLower:\nCat;Bar;Cy\nDog;Den;Di"
    settings = {"game": "points", "fixture": {"boards": [1]}, "public": True}
    season = set_up_league(club, COMMAND, name="Town", season="2027", pasted=pasted, **settings)
    for division in divisions_of(season):
        (fixture,) = teams.draw_fixtures(division.event)
        wins = [int(seat.entry.team.name in ("Ant", "Dog")) for seat in fixture.seats.all()]
        factories.hand_in(fixture, totals=wins)
    title, description = shown(client, "/c/club/~leagues/town/")
    assert (title, description.split(" · ")[0]) == ("Town 2027", "Champions: Top: Ant, Lower: Dog")
    assert "place 1 of 2" in shown(client, f"/c/club/~teams/{club.teams.first().pk}/")[1]
    events.update_event(division.event, COMMAND, public=False)
    assert "Dog" not in shown(client, "/c/club/~leagues/town/1/")[1]


def test_a_knock_out_shows_no_points_and_a_wide_tie_no_names(client, club):
    hall.schnapsen(club, "knockout", 2, rounds=1)
    assert not re.search(r"\(\d", shown(client, NIGHT)[1])
    event = factories.make_event(club, names=7, slug="level")
    factories.hand_in(factories.make_table(event), totals=[3] * 7)
    assert shown(client, "/c/club/level/")[1].startswith("In the lead: 7 share first place")


def test_addresses_are_absolute_and_lose_what_stuck_to_the_link(client, table, settings):
    settings.KIBITZ_URL = "https://cards.example"
    properties = graph(client, NIGHT + "?fbclid=tracking")
    assert properties["url"] == "https://cards.example/c/club/night/"
    assert properties["image"].startswith("https://cards.example/c/club/night/picture.png?")


def test_the_picture_has_the_clubs_colour_and_the_pages_language(client, club, table):
    english = graph(client)
    save_club(club, COMMAND, {"colour": "#8a1c2b"})
    red, german = graph(client), graph(client, **{"Accept-Language": "de"})
    assert len({each["image"] for each in (english, red, german)}) == 3
    band = ImageColor.getrgb(palettes("#8a1c2b").light.band)
    assert picture(client, red).getpixel((5, 5)) == band
    assert german["description"].startswith("In Führung: 1. Anna")
    assert picture(client, german).tobytes() != picture(client, red).tobytes()


def test_the_picture_bears_the_clubs_emblem(client, club, table):
    before, file = graph(client), io.BytesIO()
    Image.new("RGB", (50, 50), "#ffcc00").save(file, "PNG")
    save_look(club, COMMAND, {}, file.getvalue())
    after = graph(client)
    assert after["image"] != before["image"]
    assert picture(client, after).getpixel((98, 48)) == (255, 204, 0)


def test_the_address_changes_with_the_leaders_and_an_old_one_brings_nothing_back(client, table):
    first = graph(client)
    drawn = picture(client, first).tobytes()
    factories.make_table(table.event)
    assert graph(client)["image"] == first["image"]
    save_player(Player.objects.get(name="Anna"), COMMAND, {"hidden": True})
    second = graph(client)
    assert second["image"] != first["image"]
    assert "Anna" not in str(second)
    assert picture(client, first).tobytes() == picture(client, second).tobytes() != drawn


def test_pictures_of_a_private_event_are_gone_even_for_staff(client, club, table, owner):
    player = f"/c/club/~players/{Player.objects.first().pk}/"
    pages = [graph(client, each) for each in (NIGHT, f"{NIGHT}scorecards/{table.pk}/", player)]
    of_club = graph(client, "/c/club/")
    drawn = [picture(client, each).tobytes() for each in (*pages, of_club)]
    events.update_event(table.event, COMMAND, public=False)
    client.force_login(owner)
    assert [client.get(each["image"]).status_code for each in pages] == [404] * 3
    assert picture(client, of_club).tobytes() != drawn[-1]
    assert graph(client) == {}


def test_no_address_has_a_picture_drawn_again_or_delays_a_score(client, table):
    address = graph(client)["image"]
    answer = client.get(address)
    drawings = draw_picture.cache_info().misses
    for junk in ("v=1", "v=2&language=xx", "width=99999"):
        assert client.get(f"{NIGHT}picture.png?{junk}").content == answer.content
    assert draw_picture.cache_info().misses == drawings
    assert client.get(address, headers={"If-None-Match": answer["ETag"]}).status_code == 304
    assert lane_for({"PATH_INFO": NIGHT + "picture.png"}) is Lane.HEAVY


def test_a_scorecard_of_another_event_has_no_picture_here(client, club, table):
    factories.make_event(club, slug="other")
    pk = Scorecard.objects.get().pk
    assert client.get(f"/c/club/other/scorecards/{pk}/picture.png").status_code == 404
