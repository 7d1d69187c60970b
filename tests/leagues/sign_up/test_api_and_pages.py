from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.errors import Conflict
from leagues.core.actors import COMMAND, VISITOR
from leagues.models import LogEntry, SignUp
from leagues.players.services.players import add_player
from leagues.sign_up.services import limits, sign_ups
from tests.leagues.pages import OpenPage, answer_to
from tests.leagues.sign_up.helpers import open_event, playing, sign_up, states

EVENT = "clubs/club/events/night/"
FORM = "/c/club/night/sign-up/"


def test_a_visitor_signs_up_waits_and_cancels_through_the_api(api, visitor):
    api.new_event(public=True, capacity=1)
    assert visitor.post(EVENT + "sign-ups/", {"name": "A"}, status=409)["code"] == "sign_up_off"
    api.patch(EVENT, {"sign_up": "open"})
    first = visitor.post(EVENT + "sign-ups/", {"name": "A"}, status=201)
    retry = {"body": {"name": "B"}, "headers": {"Idempotency-Key": "once"}}
    second = visitor.post(EVENT + "sign-ups/", **retry)
    assert visitor.post(EVENT + "sign-ups/", **retry) == second
    assert (first["state"], second["state"], second["position"]) == ("entered", "waiting", 1)
    assert visitor.get(EVENT + "places/").items() >= {"places_left": 0, "waiting": 1}.items()
    one, two = (f"sign-ups/{each['link'].split('/')[-2]}/" for each in (first, second))
    assert one.split("/")[1] not in str([*SignUp.objects.values(), *LogEntry.objects.values()])
    visitor.delete(one)
    visitor.get(one, status=404)
    assert visitor.get(two)["state"] == "entered"
    visitor.get(EVENT + "sign-ups/", status=401)
    assert visitor.post(EVENT + "sign-ups/", {"name": " & "}, status=400)["field"] == "name"


def test_staff_approve_match_and_clear_through_the_api(club, api):
    event, anna = open_event(club, sign_up="approve", capacity=2), add_player(club, "Anna", COMMAND)
    a, _, c, _ = (f"{EVENT}sign-ups/{sign_up(event, name).pk}/" for name in "ABCD")
    assert api.post(a + "match/", {"player": anna.pk})["player"] == anna.pk
    assert api.post(EVENT + "sign-ups/approve/", {}) == {"count": 2}
    assert api.post(c + "approve/", {}, status=409)["code"] == "event_full"
    assert len(api.post(c + "approve/", {"confirm": True})["newcomers"]) == 1
    assert [row["name"] for row in api.get(EVENT + "sign-ups/?state=waiting")["results"]] == ["D"]
    api.delete(c)
    assert api.post(EVENT + "sign-ups/clear/", {}) == {"count": 2}
    assert (playing(event), list(club.players.all())) == (["Anna"], [anna])


def test_one_address_is_slowed_down_and_the_list_is_bounded(club, api, visitor, monkeypatch):
    monkeypatch.setitem(limits.FROM_ONE_ADDRESS, limits.MINUTE, 2)
    monkeypatch.setattr(limits, "BEYOND_THE_PLACES", 3)
    event = open_event(club, capacity=1)
    sign_up(event, "A"), sign_up(event, "B", address="::ffff:127.0.0.1")
    visitor.post(EVENT + "sign-ups/", {"name": "C"}, status=429)
    page = Client().post(FORM, {"name": "Typed"})
    assert (page.status_code, page["Retry-After"], "Typed" in page.text) == (429, "60", True)
    sign_up(event, "Elsewhere", address="127.0.0.2")
    event.sign_ups.update(at=timezone.now() - timedelta(minutes=2))
    sign_up(event, "Later")
    assert visitor.post(EVENT + "sign-ups/", {"name": "D"}, status=409)["code"] == "sign_ups_full"
    assert api.post(EVENT + "sign-ups/", {"name": "By phone"})["position"] == 4
    assert limits.origin_of("2001:db8::1") == limits.origin_of("2001:db8::2")


def test_cancelling_does_not_get_round_the_limit(club, monkeypatch):
    monkeypatch.setattr(limits, "IN_AN_HOUR", 1)
    event = open_event(club)
    sign_ups.cancel(sign_up(event, "A"), VISITOR)
    with pytest.raises(Conflict, match="Too many sign-ups"):
        sign_up(event, "A")


def test_a_second_tap_adds_nobody_and_the_link_stays_private(club, client):
    event = open_event(club, capacity=2)
    front = client.get(event.get_absolute_url())
    assert "2 places left" in front.text
    assert "ETag" in front.headers
    assert "csrf" not in front.text
    form = OpenPage(client.get(FORM), "name")
    page, again = form.save(name="<b>Al</b>"), form.save(name="<b>Al</b>")
    ((link, _),) = page.redirect_chain
    after_back = OpenPage(client.get(FORM), "name").save(name="<b>al</b>")
    assert again.redirect_chain == after_back.redirect_chain == page.redirect_chain
    assert "signed up already" in after_back.text
    assert "&lt;b&gt;Al" in page.text
    assert (page["Referrer-Policy"], page["X-Robots-Tag"]) == ("no-referrer", "noindex")
    assert "no-store" in page["Cache-Control"]
    assert link in client.get(FORM).text
    assert link not in Client().get(FORM).text
    assert "1 place left" in Client().get(event.get_absolute_url()).text
    spouse = form.save(name="Bo").redirect_chain[0][0]
    al = event.sign_ups.first()
    client.post(f"{spouse}?cancel={al.pk}")
    client.get(f"{link}?cancel={al.pk}")
    assert event.sign_ups.count() == 2
    assert "Cancelled." in client.post(f"{link}?cancel={al.pk}", follow=True).text
    assert (playing(event), client.get(link).status_code) == (["Bo"], 404)


def test_staff_see_lookalikes_and_are_asked_before_clearing(club, client, director):
    event = open_event(club, sign_up="approve")
    add_player(club, "Anna Berger", COMMAND)
    anna, junk, _ = (sign_up(event, name) for name in ("Ana Berger", "Junk", "Bo"))
    client.force_login(director)
    assert "Is this Anna Berger?" in client.get(reverse("sign_up:list", args=[event.pk])).text
    clear = reverse("sign_up:clear", args=[event.pk])
    asked = client.post(clear, {"ticked": junk.pk}).text
    assert "Remove 1 sign-up?" in asked
    client.post(clear, {"ticked": junk.pk, "confirm": answer_to(asked)})
    late = client.post(reverse("sign_up:approve", args=[event.pk, junk.pk]), follow=True)
    assert "has been cancelled" in late.text
    client.post(reverse("sign_up:approve_all", args=[event.pk]), {"pending": f"{anna.pk} "})
    assert states(event) == [("Ana Berger", "entered"), ("Bo", "pending")]
