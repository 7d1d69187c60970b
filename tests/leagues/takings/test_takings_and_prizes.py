from decimal import Decimal

from django.urls import reverse
from django.utils import translation

from leagues.core.actors import COMMAND
from leagues.events.services import entries, events, rebuys
from leagues.models import Club, Entry
from leagues.players.services.players import save_player
from leagues.takings.services.prizes import add_prize
from leagues.templatetags.door import money
from tests.factories import draw, hand_in, make_event, make_table
from tests.leagues.pages import OpenPage

EVENT = "clubs/club/events/night/"
SUMS = ("due", "paid", "owing", "to_refund", "prize_money", "left")


def sums(api):
    cash = api.get(EVENT + "takings/")
    return [cash[name] for name in SUMS]


def won(caller):
    return [
        (award["category"], award["first"], winner["name"], winner["amount"], winner["things"])
        for award in caller.get(EVENT + "awards/")["awards"]
        for winner in award["winners"]
    ]


def test_the_cash_follows_payments_rebuys_and_corrections(club, api, visitor):
    options = {"lives": 1, "rebuy": True}
    fees = {"fee": Decimal("10.10"), "rebuy_fee": Decimal("2.50")}
    event = make_event(club, "points", "lives", 5, format_options=options, **fees)
    add_prize(event, COMMAND, place=1, share=Decimal(50))
    absent = entries.update_entry(event.entries.last(), COMMAND, paid=True)
    entries.withdraw(absent, COMMAND)
    table, _ = draw(event)
    hand_in(table, winners=[0])
    loser = rebuys.rebuy(Entry.objects.get(pk=table.sides[1][0]), COMMAND)
    entries.update_entry(loser, COMMAND, paid=True, rebuy_paid=True)
    assert sums(api) == ["42.90", "22.70", "30.30", "10.10", "21.45", "21.45"]
    hand_in(table, winners=[1], confirm=True)
    assert sums(api) == ["40.40", "22.70", "30.30", "12.60", "20.20", "20.20"]
    visitor.get(EVENT + "takings/", status=401)


def test_prizes_go_by_place_and_category_in_any_format(club, api, visitor, client, director):
    event = make_event(club, names=["Ann", "Bob", "Cy", "Di", "Gone"], fee=Decimal("2.50"))
    for name in ("Cy", "Gone"):
        player = club.players.get(name=name)
        save_player(player, COMMAND, {"categories": ["Juniors"], "hidden": True})
    entries.withdraw(event.entries.last(), COMMAND)
    for prize in (
        {"place": 1, "share": 50.1, "thing": "Ham"},
        {"place": 1, "category": "JUNIORS", "amount": "1", "thing": "Cards"},
        {"place": 2, "category": "juniors", "amount": 3},
    ):
        api.post(EVENT + "prize-list/", prize, status=201)
    hand_in(make_table(event, [0, 2]), totals=[9, 1])
    hand_in(make_table(event, [1, 3]), totals=[9, 1])
    assert (won(visitor), sums(api)[4]) == ([], "9.01")
    events.finish_event(event, COMMAND)
    shy = club.players.get(name="Cy").label(public=True)
    assert won(visitor) == [
        ("", 1, "Ann", "2.51", []),
        ("", 1, "Bob", "2.50", []),
        ("Juniors", 1, shy, "1.00", ["Cards"]),
    ]
    assert sums(api)[4:] == ["6.01", "3.99"]
    assert "/night/prizes/" in client.get(event.get_absolute_url()).text
    page = client.get("/c/club/night/prizes/").text
    assert "this cannot be split: Ham" in page
    slides = client.get("/c/club/night/projector/?show=prizes").text
    assert "To be decided: Ham" in slides
    assert all(shy in each and "2.51" in each and "Cy" not in each for each in (page, slides))
    client.force_login(director)
    assert ">Cy<" in client.get(reverse("paper:prizes", args=[event.pk])).text
    assert "3.99" in client.get(reverse("paper:takings", args=[event.pk])).text


def test_a_prize_must_be_something_and_shares_stay_within_the_takings(api):
    api.new_event()
    prizes = EVENT + "prize-list/"
    first = api.post(prizes, {"place": 1, "share": "70"})
    for wrong, field in (
        ({}, "thing"),
        ({"share": 30.01}, "share"),
        ({"share": 1, "amount": 1}, "share"),
    ):
        assert api.post(prizes, {"place": 2} | wrong, status=400)["field"] == field
    assert api.patch(f"{prizes}{first['id']}/", {"share": 100})["share"] == "100.00"
    api.delete(f"{prizes}{first['id']}/")
    assert api.get(prizes)["count"] == 0


def test_the_form_offers_the_next_place_and_edits_a_prize(club, client, director):
    event = make_event(club)
    client.force_login(director)
    page = client.get(reverse("takings:prizes", args=[event.pk]))
    OpenPage(OpenPage(page, "thing").save(thing="Ham"), "thing").save(amount="20")
    ham, _ = event.prizes.all()
    OpenPage(client.get(reverse("takings:prize", args=[event.pk, ham.pk])), "thing").save(
        amount="5"
    )
    assert list(event.prizes.values_list("place", "thing", "amount")) == [
        (1, "Ham", 5),
        (2, "", 20),
    ]


def test_amounts_read_as_they_do_locally():
    with translation.override("de"):
        assert money(123_450, Club(currency="EUR")) == "1.234,50\xa0EUR"
    assert money(-500_000, Club(currency="HUF")) == "−5,000\xa0HUF"
    assert money(3333, Club(currency="HUF")) == "33.33\xa0HUF"


def test_those_who_stayed_away_neither_swell_the_pot_nor_win_from_it(club, api):
    event = make_event(club, format="swiss", names=4, format_options={"rounds": 1}, fee=Decimal(10))
    for place, share in enumerate((50, 30, 20), 1):
        add_prize(event, COMMAND, place=place, share=Decimal(share))
    a, b, c, _ = event.entries.values_list("pk", flat=True)
    drawn = api.post(EVENT + "rounds/", {"number": 1, "present": [a, b], "rested": [c]})
    (table,) = drawn["scorecards"]
    api.win(table, table["entries"].index(a))
    assert sums(api)[0] == "20.00"
    assert [(name, amount) for _, _, name, amount, _ in won(api)] == [
        ("P1", "10.00"),
        ("P2", "6.00"),
    ]


def test_a_decimal_comma_is_read_and_removing_a_paid_entry_asks_first(club, client, send):
    event = make_event(club, names=1)
    settings = client.get(reverse("director:settings", args=[event.pk]))
    assert 'type="text" name="fee"' in settings.text  # A number input may drop the comma.
    OpenPage(settings, "fee").save(fee="12,50", win="1,5")
    event.refresh_from_db()
    assert (event.fee, event.points["win"]) == (Decimal("12.50"), 1.5)
    entry = entries.update_entry(event.entries.get(), COMMAND, paid=True)
    assert "although it has paid" in send("entry_action", event.pk, entry.pk, action="remove")
    assert event.entries.exists()
