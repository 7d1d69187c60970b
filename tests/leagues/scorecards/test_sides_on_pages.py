import pytest
from django.urls import reverse

from games.errors import Conflict
from leagues.core.actors import COMMAND
from leagues.events.services import entries
from leagues.players.services.players import add_player
from leagues.rounds.services import rounds
from leagues.scorecards.services.editing import Change
from leagues.scorecards.services.seats import leave_table
from tests.factories import draw, entry_ids, hand_in, make_event, make_staff
from tests.leagues.scorecards.helpers import NAMES, Form, address, sheet_of, text_of


@pytest.fixture
def director(client, club):
    client.force_login(make_staff(club))
    return client


def test_a_typed_draw_joins_partners_and_every_page_credits_both(club, director):
    event = make_event(club, "points", "swiss", NAMES[:4])
    a, b, c, d = entry_ids(event)
    by_hand = reverse("director:by_hand", args=[event.pk])
    assert "Join partners" in text_of(director.get(by_hand))
    assert "No entry has" in text_of(director.post(by_hand, {"number": 1, "tables": "1 & & 4, 2"}))
    director.post(by_hand, {"number": 1, "tables": "4 & 1 3+2"})
    (card,) = event.scorecards.all()
    assert card.sides == [[d, a], [c, b]]

    def text(path):
        return text_of(director.get(path))

    public = event.get_absolute_url()
    assert "Dora & Anna 0 Cili & Bea 0" in text(public)
    assert text(reverse("paper:slips", args=[event.pk])).count("2 Cili & Bea") == 2
    desk = reverse("desk:event", args=[event.pk])
    assert director.get(desk, {"q": "bea"}).url == address(card, "result", "totals")
    hand_in(card, totals=[31, 47])
    assert "Dora & Anna 31 Cili & Bea won 47" in text(desk)
    assert "Dora & Anna 31 Cili & Bea 47" in text(f"{public}rounds/1/")
    assert "Dora & Anna (31), Cili & Bea (47)" in text(address(card))
    assert "Cili & Bea win." in text(address(card))
    assert "Dora & Anna Cili & Bea" in text(f"{public}scorecards/{card.pk}/")
    assert "31:47" in text(f"{public}entries/{a}/")
    cross = text(reverse("public:cross_table", args=[club.slug, event.slug]))
    assert "Bea 47:31 with 2 against 3, 4 " in cross
    assert "Anna 31:47 with 4 against 1, 2 " in cross

    director.post(by_hand, {"number": 2, "tables": "Anna / Bea, Cili & Dora"})
    second = event.scorecards.get(round__number=2)
    Form(director.get(address(second, "result", "absent"))).send(absent=["1"])
    assert (second.sides, sheet_of(second).winners) == ([[a, b], [c, d]], (0,))


def test_a_fixed_pair_meets_two_who_came_alone(club, desk):
    event = make_event(club, "le_truc", names=NAMES[:3])
    entries.add_entry(event, [add_player(club, name, COMMAND).pk for name in "XY"], COMMAND)
    a, b, c, pair = entry_ids(event)
    page = reverse("desk:open_table", args=[event.pk])
    refused = desk.post(page, {"entries": [a, b, c], "side_size": 2})
    assert "do not make sides of 2" in text_of(refused)
    desk.post(page, {"entries": [a, c, pair], "order": f"{pair} {c} {a}", "side_size": 2})
    assert event.scorecards.get().sides == [[pair], [c, a]]


def test_a_pair_joins_at_the_desk_and_is_offered_as_one(club, desk):
    event = make_event(club, "snerts", names=6)
    a, b, c, d, e, f = entry_ids(event)
    card = rounds.add_table(event, [[a, b], [c, d]], COMMAND)
    table = address(card, "table")
    assert "Who joins? – P5 P6 Partner – P5 P6" in text_of(desk.get(table))
    Form(desk.get(table), "join/").send(entry=f, partner=e)
    assert card.sides == [[a, b], [c, d], [f, e]]
    Form(desk.get(table), "leave/").send(entry=c)
    shown = text_of(desk.get(table))
    assert "Who joins? – P3 & P4 Join the table Who leaves? – P1 & P2 P6 & P5" in shown


def test_a_leaver_in_a_drive_is_replaced_and_takes_no_partner_away(club, director):
    event = make_event(club, "points", "drive", 5)
    (card,) = draw(event)
    leaver = entries.withdraw(event.entries.get(pk=card.sides[0][1]), COMMAND)
    advice = text_of(director.get(reverse("director:entry", args=[event.pk, leaver.pk])))
    assert "A partner is left waiting at table 1" in advice
    assert "Joining and leaving" not in advice + text_of(director.get(address(card, "table")))
    assert "lose a walkover together" in text_of(director.get(address(card, "result", "absent")))
    with pytest.raises(Conflict, match="Name a substitute"):
        leave_table(card, leaver.pk, Change(COMMAND, card.version))


@pytest.mark.parametrize(
    ("result", "shown"), [({"totals": [7, 7]}, "7"), ({"winners": [0, 1]}, "level")]
)
def test_a_level_table_is_shown_as_nobodys_win(club, director, result, shown):
    event = make_event(club, names=4)
    a, b, c, d = entry_ids(event)
    card = rounds.add_table(event, [[a, b], [c, d]], COMMAND)
    hand_in(card, **result)
    public = event.get_absolute_url()
    for path in (reverse("desk:event", args=[event.pk]), f"{public}rounds/1/"):
        assert f"P1 & P2 {shown} P3 & P4 {shown}" in text_of(director.get(path))
    for path in ("rounds/1/", "cross-table/", f"scorecards/{card.pk}/"):
        page = director.get(public + path)
        assert (page.status_code, page.text.count('class="won"')) == (200, 0)
