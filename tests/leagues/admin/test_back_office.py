from datetime import UTC, datetime

import pytest
from django.contrib.admin.models import LogEntry as AdminLog

from leagues.models import Club, Deck, Event, Player, Scorecard
from tests.factories import add_deal, make_club, make_event, make_table

OFFICE = "/admin/leagues/"


@pytest.fixture
def office(client, director):
    client.force_login(director)
    return client


def test_renaming_a_player_reaches_the_cached_public_standings(office, club):
    add_deal(make_table(make_event(club, names=["Ada", "Bo"])), {"scores": [1, 2]})
    assert "Ada" in office.get("/c/club/night/").text
    ada = Player.objects.get(name="Ada")
    office.post(f"{OFFICE}player/{ada.pk}/change/", {"name": "Adele", "categories": "a, b"})
    assert "Adele" in office.get("/c/club/night/").text
    assert Player.objects.get(pk=ada.pk).categories == ["a", "b"]
    assert not Event.objects.get().stale
    assert not AdminLog.objects.exists()


def test_a_namesake_is_allowed_with_a_warning(office, club):
    for name in ("Jörg Müller", "JÖRG  MÜLLER"):
        page = office.post(f"{OFFICE}player/add/", {"club": club.pk, "name": name}, follow=True)
    assert "Another member has the same name" in page.text
    assert [str(player) for player in Player.objects.all()] == ["Jörg Müller", "JÖRG MÜLLER (2)"]


def test_search_ignores_accents_and_case(office, club):
    make_event(club, names=["Jörg Müller", "Ada"])
    page = office.get(f"{OFFICE}player/", {"q": "MULLER"}).text
    assert "Jörg Müller" in page
    assert "Ada" not in page


def test_a_deck_that_does_not_exist_is_refused_beside_its_size(office, club):
    sent = {"club": club.pk, "pattern": "italian", "size": 24, "back": "blue"}
    form = office.post(f"{OFFICE}deck/add/", sent).context["adminform"].form
    assert "Decks of this pattern have" in form.errors["size"][0]
    assert not Deck.objects.exists()


def test_nothing_can_be_added_to_another_club(office):
    other = make_club("other", "Other Club")
    page = office.post(f"{OFFICE}player/add/", {"club": other.pk, "name": "Ada"})
    assert "club" in page.context["adminform"].form.errors
    assert "Other Club" not in page.text


def test_a_player_with_results_cannot_be_deleted(office, club):
    make_event(club, names=["Ada", "Bo"])
    ada = Player.objects.get(name="Ada")
    page = office.post(f"{OFFICE}player/{ada.pk}/delete/", {"post": "yes"}, follow=True)
    assert "Hide or forget them instead" in page.text
    assert Player.objects.count() == 2


def test_unpublishing_takes_the_public_page_down(office, client, club):
    event = make_event(club, names=2)
    visitor = type(client)()
    assert visitor.get("/c/club/night/").status_code == 200
    sent = {"name": event.name, "slug": "night", "date": event.date, "table_scoring": "off"}
    assert office.post(f"{OFFICE}event/{event.pk}/change/", sent).status_code == 302
    assert visitor.get("/c/club/night/").status_code == 404


def test_a_taken_short_name_is_refused_beside_its_field(office, club):
    make_event(club, slug="first")
    event = make_event(club, slug="second")
    sent = {"name": event.name, "slug": "first", "date": event.date, "table_scoring": "off"}
    form = office.post(f"{OFFICE}event/{event.pk}/change/", sent).context["adminform"].form
    assert "is taken" in form.errors["slug"][0]


def test_a_scorer_reads_players_but_cannot_change_them(client, club, scorer):
    make_event(club, names=["Ada"])
    client.force_login(scorer)
    address = f"{OFFICE}player/{Player.objects.get().pk}/change/"
    assert "Ada" in client.get(address).text
    assert client.post(address, {"name": "Eve"}).status_code == 403


@pytest.mark.parametrize("model", ["round", "scorecard", "deal", "logentry"])
def test_records_are_read_only_even_for_a_superuser(admin_client, club, model):
    add_deal(make_table(make_event(club, names=["Ada", "Bo"])), {"scores": [1, 2]})
    listing = admin_client.get(f"{OFFICE}{model}/")
    address = f"{OFFICE}{model}/{listing.context['cl'].result_list[0].pk}/"
    assert "Open the" in admin_client.get(address + "change/").text
    assert admin_client.post(address + "change/", {}).status_code == 403
    assert admin_client.post(address + "delete/", {"post": "yes"}).status_code == 403


def test_the_log_names_people_in_words(office, club):
    make_event(club, names=["Ada"])
    assert "Ada entered" in office.get(f"{OFFICE}logentry/").text


def test_times_are_the_clubs_own_and_name_their_zone(client, club, owner):
    make_table(make_event(club, names=2))
    Club.objects.update(time_zone="Europe/Vienna")
    late = datetime(2025, 7, 1, 22, 30, tzinfo=UTC)
    club.log.update(at=late)
    Scorecard.objects.update(played_at=late)
    client.force_login(owner)
    for name in ("logentry", "scorecard"):
        page = client.get(f"/admin/leagues/{name}/").text
        assert "2 Jul 2025, 00:30 CEST" in page
