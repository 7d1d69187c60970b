"""A player's record with each partner."""

from django.urls import reverse
from django.utils.html import strip_tags

from leagues.transfer.services.imports.planning import Target
from tests.factories import make_event
from tests.leagues.api.caller import Caller
from tests.leagues.core.test_shortcuts import published, rebuilt
from tests.leagues.transfer.importing import take_in

HEADINGS = "Date,Team A 1,Team A 2,Team B 1,Team B 2,Score A,Score B\n"


def play(club, slug, *rows, public=True):
    if not club.events.filter(slug=slug).exists():
        make_event(club, slug=slug, public=public)
    take_in(club, HEADINGS + "\n".join(rows), Target(slug))


def career(player, caller):
    return caller.get(f"clubs/club/players/{player.pk}/history/")["games"][0]


def record(player, caller):
    columns = ("name", "played", "won", "drawn", "lost")
    return [tuple(map(row.get, columns)) for row in career(player, caller)["partners"]]


def test_changing_partners_and_fixed_pairs_add_up_as_in_a_rebuild(club, director, client):
    play(club, "drive", "2025-03-04,Ann,Bea,Cy,Dee,9,1", "2025-03-11,Ann,Cy,Bea,Dee,5,5")
    play(club, "pairs", "2025-03-18,Ann,Bea,Cy,Dee,2,8")
    play(club, "secret", "2025-03-25,Ann,Eve,Cy,Dee,8,2", public=False)
    ann, visitor = club.players.get(name="Ann"), Caller()
    assert record(ann, visitor) == [("Bea", 2, 1, 0, 1), ("Cy", 1, 0, 1, 0)]
    assert ("Eve", 1, 1, 0, 0) in record(ann, Caller(director))
    seen = career(ann, visitor)
    met = {row["name"]: row["ahead"] + row["level"] + row["behind"] for row in seen["meetings"]}
    assert met == {"Dee": 3, "Cy": 2, "Bea": 1}
    assert [row["partners"][0]["name"] for row in seen["recent"]] == ["Bea", "Cy", "Bea"]
    assert published(club) == rebuilt(club)
    page = client.get(reverse("public:player", args=[club.slug, ann.pk])).text
    assert "With each partner" in page and ">Eve<" not in page
    assert "with Cy against Bea, Dee" in strip_tags(page)


def test_a_partner_is_merged_hidden_and_forgotten(club, director, client):
    play(club, "drive", "2025-03-04,Ann,Bettina,Cy,Dee,9,1", "2025-03-11,Ann,Betty,Cy,Dee,9,2")
    ann, bettina, betty = club.players.all()[:3]
    staff, route = Caller(director), f"clubs/club/players/{bettina.pk}/"
    staff.post(route + "merge/", {"duplicate": betty.pk})
    assert record(ann, Caller()) == [("Bettina", 2, 2, 0, 0)]
    assert published(club) == rebuilt(club)
    staff.patch(route, {"hidden": True})
    nameless = [(f"Player {bettina.pk}", 2, 2, 0, 0)]
    assert (record(ann, Caller()), record(ann, staff)[0][0]) == (nameless, "Bettina")
    assert "Bett" not in client.get(reverse("public:player", args=[club.slug, ann.pk])).text
    staff.post(route + "forget/")
    assert record(ann, staff) == nameless
