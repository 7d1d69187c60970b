import re

from django.test import Client

from leagues.core.actors import COMMAND
from leagues.models import LogEntry, PersonalLink
from leagues.personal.services import links
from leagues.players.services.forgetting import forget_player
from leagues.players.services.merging import merge_players
from leagues.players.services.players import add_player, save_player
from tests.factories import make_club, make_event
from tests.leagues.api.caller import Caller
from tests.leagues.pages import answer_to
from tests.leagues.personal.phones import member, phone_of, secret_of

LINKS = "/admin/clubs/club/personal-links/"


def test_a_link_signs_the_phone_in_and_leaves_no_trace_of_itself(club):
    add_player(club, "Ada", COMMAND)
    secret, phone = secret_of("Ada"), Client()
    opened = phone.get(f"/p/{secret}/")
    assert (opened["Location"], opened["Referrer-Policy"]) == ("/me/club/", "no-referrer")
    page = phone.get("/me/club/")
    assert "<h1>Ada</h1>" in page.text
    assert secret not in page.text
    assert page["Referrer-Policy"] == "same-origin"
    for response in (opened, page):
        assert "no-store" in response["Cache-Control"]
        assert response["X-Robots-Tag"] == "noindex"
    assert secret not in str([*PersonalLink.objects.values(), *LogEntry.objects.values()])
    assert Client().get("/me/club/").status_code == 404
    phone.post("/me/club/leave/")
    assert phone.get("/me/club/").status_code == 404


def test_staff_make_links_for_several_and_revoke_them_after_a_question(club, client, director):
    ids = [add_player(club, name, COMMAND).pk for name in ("Ada", "Bo")]
    client.force_login(director)
    made = client.post(LINKS + "new/", {"players": ids})
    assert "no-store" in made["Cache-Control"]
    ada, bo = Client(), Client()
    for phone, path in zip(
        (ada, bo), re.findall(r"<code>http://[^/]+(\S+)</code>", made.text), strict=True
    ):
        phone.get(path)
    assert "<h1>Bo</h1>" in bo.get("/me/club/").text
    assert client.get(LINKS).text.count("used on") == 2
    asked = client.post(LINKS + "revoke/", {"players": ids[:1]}).text
    assert ada.get("/me/club/").status_code == 200
    client.post(LINKS + "revoke/", {"players": ids[:1], "confirm": answer_to(asked)})
    assert [phone.get("/me/club/").status_code for phone in (ada, bo)] == [404, 200]
    assert "Tick between 1 and" in client.post(LINKS + "new/", follow=True).text


def test_more_links_never_push_out_the_one_in_use(club):
    add_player(club, "Ada", COMMAND)
    phone = phone_of("Ada")
    for _ in range(links.MOST_FOR_A_PLAYER + 1):
        secret_of("Ada")
    assert PersonalLink.objects.count() == links.MOST_FOR_A_PLAYER
    assert phone.get("/me/club/").status_code == 200


def test_a_link_follows_a_merge_and_dies_with_leaving_or_forgetting(club):
    kept, duplicate = (add_player(club, name, COMMAND) for name in ("Ada", "Adda"))
    phone = phone_of("Adda")
    merge_players(kept, duplicate, COMMAND)
    assert "<h1>Ada</h1>" in phone.get("/me/club/").text
    save_player(kept, COMMAND, {"active": False})
    assert phone.get("/me/club/").status_code == 404
    forget_player(kept, COMMAND)
    assert not PersonalLink.objects.exists()


def test_one_phone_is_a_different_player_in_each_club(club):
    add_player(club, "Ada", COMMAND)
    other = make_club("other")
    add_player(other, "Bo", COMMAND)
    phone = phone_of("Ada")
    phone.cookies[f"player_{other.pk}"] = phone.cookies[f"player_{club.pk}"].value
    assert phone.get("/me/other/").status_code == 404
    phone.get(f"/p/{secret_of('Bo')}/")
    assert "<h1>Ada</h1>" in phone.get("/me/club/").text
    assert "<h1>Bo</h1>" in phone.get("/me/other/").text


def test_a_private_event_opens_for_its_players_without_its_hidden_names(club):
    event = make_event(club, names=["Ada", "Shy"], public=False)
    save_player(member("Shy"), COMMAND, {"hidden": True})
    page = phone_of("Ada").get(event.get_absolute_url())
    assert ("Ada" in page.text, "Shy" in page.text) == (True, False)
    assert "no-store" in page["Cache-Control"]
    assert Client().get(event.get_absolute_url()).status_code == 404


def test_the_api_makes_and_revokes_links_that_serve_as_tokens(club, api):
    path = f"clubs/club/players/{add_player(club, 'Ada', COMMAND).pk}/links/"
    made = api.post(path, status=201)
    assert made["link"].endswith(f"/p/{made['token']}/")
    ada = Caller(token=made["token"])
    assert ada.get("clubs/club/me/")["name"] == "Ada"
    assert api.get(path)["count"] == 1
    ada.post(path, status=403)
    api.get("clubs/club/me/", status=403)
    api.delete(path)
    ada.get("clubs/club/me/", status=401)
