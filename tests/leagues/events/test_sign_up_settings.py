from decimal import Decimal

from django.urls import reverse

from tests.factories import make_event
from tests.leagues.pages import OpenPage


def test_fees_are_exact_as_numbers_and_as_strings(api):
    event, _ = api.new_event(fee=0.1, rebuy_fee="12345678.91")
    assert api.get(event).items() >= {"fee": "0.10", "rebuy_fee": "12345678.91"}.items()
    for wrong in (0.001, -1, "ten", True, 1e30, "NaN", [1]):
        assert api.patch(event, {"fee": wrong}, status=400)["field"] == "fee"
    assert api.patch(event, {"capacity": 0}, status=400)["field"] == "capacity"
    assert api.patch(event, {"fee": None})["fee"] is None


def test_a_similar_event_takes_fees_prizes_and_a_moved_deadline(api):
    api.patch("clubs/club/", {"time_zone": "Europe/Vienna"})
    settings = {"sign_up": "approve", "capacity": 32, "fee": "5.00"}
    first, _ = api.new_event(date="2027-03-20", sign_up_closes="2027-03-19T18:00+01:00", **settings)
    api.post(first + "prize-list/", {"place": 1, "thing": "Ham"})
    second, _ = api.new_event(slug="again", like="night", date="2027-04-03")
    assert (
        api.get(second).items() >= (settings | {"sign_up_closes": "2027-04-02T16:00:00Z"}).items()
    )
    assert [prize["thing"] for prize in api.get(second + "prize-list/")["results"]] == ["Ham"]


def test_a_page_without_the_newer_fields_keeps_them(club, client, director):
    event = make_event(club, sign_up="open", fee=Decimal(5), rebuy_fee=Decimal(2), capacity=8)
    client.force_login(director)
    address = reverse("director:settings", args=[event.pk])
    old = {"name": "Renamed", "slug": "night", "date": event.date, "table_scoring": "off"}
    client.post(address, old | {"win": 2, "draw": 1, "loss": 0})
    OpenPage(client.get(address), "fee").save(fee="7.50", sign_up_closes="2027-01-05T18:00")
    event.refresh_from_db()
    assert (event.name, event.sign_up, event.capacity) == ("Renamed", "open", 8)
    assert (event.fee, event.rebuy_fee, event.sign_up_closes.hour) == (Decimal("7.50"), 2, 18)


def test_guests_are_public_and_payments_are_not(api, visitor):
    event, _ = api.new_event(public=True)
    (entry,) = api.post(event + "entries/many/", {"names": ["Al"], "guest": True})["entries"]
    assert api.patch(f"{event}entries/{entry['id']}/", {"rebuy_paid": True})["rebuy_paid"]
    (shown,) = visitor.get(event + "entries/")["results"]
    assert shown["guest"]
    assert not shown.keys() & {"paid", "rebuy_paid", "coming"}
