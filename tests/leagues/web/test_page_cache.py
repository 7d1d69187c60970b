import gzip

from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.models import Event, Player
from leagues.players.services import players
from leagues.standings.services.standings import publish_event
from tests.factories import add_deal, make_event, make_table

PAGE = "/c/club/night/"


def test_a_repeated_visit_costs_one_query(client, club, django_assert_num_queries):
    make_event(club, names=4)
    first = client.get(PAGE)
    with django_assert_num_queries(1):
        again = client.get(PAGE)
    assert again.content == first.content
    assert again["Content-Security-Policy"] == first["Content-Security-Policy"]


def test_an_unchanged_poll_answers_304_until_a_deal_is_saved(client, club):
    card = make_table(make_event(club, names=2))
    seen = {"If-None-Match": client.get(PAGE)["ETag"]}
    assert client.get(PAGE, headers=seen).status_code == 304
    add_deal(card, {"scores": [1, 2]})
    assert client.get(PAGE, headers=seen).status_code == 200


def test_a_cached_page_admits_it_is_behind_until_the_task_has_run(client, club, settings):
    event = make_event(club, names=2)
    card = make_table(event)
    assert "data-stale" not in client.get(PAGE).text
    settings.TASK_RUNNER = "embedded"
    add_deal(card, {"scores": [1, 77]})
    assert "data-stale" in client.get(PAGE).text
    publish_event(event.pk)
    page = client.get(PAGE).text
    assert "data-stale" not in page
    assert ">77<" in page


def test_a_staff_preview_of_a_private_event_is_not_kept_for_visitors(client, club, scorer):
    make_event(club, names=2, public=False)
    client.force_login(scorer)
    assert "This event is private" in client.get(PAGE).text
    client.logout()
    assert client.get(PAGE).status_code == 404


def test_pages_go_down_when_the_event_turns_private_or_is_deleted(client, club):
    event = make_event(club, names=2)
    assert client.get(PAGE).status_code == 200
    events.update_event(event, COMMAND, public=False)
    assert client.get(PAGE).status_code == 404
    events.update_event(event, COMMAND, public=True)
    assert client.get(PAGE).status_code == 200
    events.delete_event(event, COMMAND)
    assert client.get(PAGE).status_code == 404
    assert not Event.objects.exists()


def test_hiding_a_name_clears_it_from_cached_pages(client, club):
    make_event(club, names=["Ada", "Bo"])
    assert "Ada" in client.get(PAGE).text
    ada = Player.objects.get(name="Ada")
    ada.hidden = True
    players.save_player(ada, COMMAND)
    assert "Ada" not in client.get(PAGE).text


def test_each_language_has_its_own_page(client, club):
    make_event(club, names=2)
    assert '<html lang="de">' in client.get(PAGE, headers={"Accept-Language": "de-AT"}).text
    assert '<html lang="en">' in client.get(PAGE).text
    assert '<html lang="hu">' in client.get(f"/language/hu/?next={PAGE}", follow=True).text


def test_the_language_link_never_leads_to_another_site(client):
    assert client.get("/language/de/?next=//elsewhere.example/")["Location"] == "/"


def test_a_browser_that_takes_gzip_gets_the_same_page_packed(client, club):
    make_event(club, names=2)
    packed = client.get(PAGE, headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.content) == client.get(PAGE).content


def test_styles_go_out_packed_and_need_no_database(client):
    address, packing = "/static/kibitz/pages.css", {"Accept-Encoding": "gzip"}
    plain, packed = client.get(address), client.get(address, headers=packing)
    assert gzip.decompress(packed.content) == plain.content
    assert packed["Content-Type"].startswith("text/css") and "max-age" in packed["Cache-Control"]
    assert client.get(address, headers={"If-None-Match": packed["ETag"]}).status_code == 304
