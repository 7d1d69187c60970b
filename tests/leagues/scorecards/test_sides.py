"""Sides of several entries, from the API to standings, ratings and the club file."""

import json

import pytest

from games.errors import Refusal
from leagues.core.actors import COMMAND
from leagues.models import Deck, Event, Player
from leagues.players.services.merging import merge_players
from leagues.ratings.services.matches import matches_of
from leagues.transfer.services.club_file.reading import read_club
from tests.factories import make_staff, standings_rows
from tests.leagues.api.caller import Caller


@pytest.fixture
def api(club):
    return Caller(make_staff(club))


def figures(event):
    rows = standings_rows(event)
    return {row["name"]: (row["metrics"]["points"], row["metrics"]["score"]) for row in rows}


def test_partners_share_their_result_everywhere(api, club):
    path, (a, b, c, d) = api.new_event(
        4, "briscola", options={"scoring": "points", "target": None, "deals": 1}
    )
    card = api.post(path + "scorecards/", {"sides": [[d, a], [c, b]]})
    assert (card["sides"], card["entries"]) == ([[d, a], [c, b]], [d, a, c, b])
    assert api.get(path + "standings/")["live"][0]["sides"] == card["sides"]
    card = api.write("PUT", card, "deals/1", {"facts": {"points": [50, 70]}})
    assert (card["totals"], card["winners"]) == ([50, 70], [1])
    expected = {"P1": (0, 50), "P2": (1, 70), "P3": (1, 70), "P4": (0, 50)}
    assert figures(Event.objects.get()) == expected

    player = dict(Player.objects.values_list("name", "pk"))
    reserve = api.post("clubs/club/players/", {"name": "Reserve"})["id"]
    api.post(f"scorecards/{card['id']}/substitutes/", {"replaces": player["P2"], "player": reserve})
    (match,) = matches_of(club, "briscola")
    assert match.sides == ((player["P4"], player["P1"]), (player["P3"], reserve))
    with pytest.raises(Refusal, match="sat together"):
        merge_players(*Player.objects.filter(name__in=("P1", "P4")), COMMAND)

    content = json.loads(b"".join(api.client.get("/api/v1/clubs/club/file/")))
    assert (
        figures(read_club(json.dumps(content).encode(), COMMAND, "copy").events.get()) == expected
    )
    content["seats"][-1] |= {"side": 3, "position": 0}
    with pytest.raises(Refusal, match="without a gap"):
        read_club(json.dumps(content).encode(), COMMAND, "faulty")


def test_a_draw_by_hand_keeps_its_sides_through_swap_walkover_and_rematch(api):
    path, (a, b, c, d, e) = api.new_event(5, format="swiss")
    api.post(path + "rounds/", {"number": 1, "tables": [[[a, b], [c, d]]], "byes": [e]})
    (card,) = api.post(path + "rounds/1/swap/", {"entries": [b, e]})["scorecards"]
    assert card["sides"] == [[a, e], [c, d]]
    card = api.write("PUT", card, "result", {"absent": [d]})
    assert (card["absent"], card["winners"]) == ([c, d], [0])
    card = api.write("PUT", card, "result", {"absent": [e, a]})
    assert (card["absent"], card["winners"]) == ([a, e], [1])
    assert figures(Event.objects.get()) == {
        **dict.fromkeys(("P2", "P3", "P4"), (1, 0)),
        **dict.fromkeys(("P1", "P5"), (0, 0)),
    }
    rematch = api.write("POST", card, "void")["replay"]
    assert api.get(f"scorecards/{rematch}/")["sides"] == [[a, e], [c, d]]


def test_sides_join_leave_and_hold_a_deck_as_one(api, club):
    for back in ("red", "blue", "green"):
        Deck.objects.create(club=club, pattern="french", size=52, back=back)
    path, (a, b, c, d, e, f) = api.new_event(6, "snerts")
    card = api.post(path + "scorecards/", {"sides": [[a, b], [c, d]]})
    card = api.write("PUT", card, "deals/1", {"facts": {"played": [9, 5], "left": [0, 1]}})
    card = api.write("POST", card, "join", {"entry": e, "partners": [f]})
    assert (card["sides"][2], card["facts"][0]["played"]) == ([e, f], [9, 5, None])
    decks = api.post(f"scorecards/{card['id']}/hand-out-decks/")["decks"]
    assert sorted(decks) == sorted(Deck.objects.values_list("pk", flat=True))
    card = api.write("POST", card, "leave", {"entry": d})
    assert (card["left"], card["decks"]) == ([c, d], [decks[0], None, decks[2]])
    facts = {"played": [9, 5, 4], "left": [0, 1, 1]}
    refused = api.write("PUT", card, "deals/2", {"facts": facts}, status=400)
    assert (refused["code"], refused["side"]) == ("has_left", 1)
    assert api.write("POST", card, "join", {"entry": d})["left"] == []


def test_faulty_sides_are_refused(api):
    path, (a, b, c, d) = api.new_event(4, "bauernschnapsen")
    for body, code, field in (
        ({}, "entries_or_sides", "entries"),
        ({"entries": [a, b], "sides": [[a], [b]]}, "entries_or_sides", "sides"),
        ({"sides": [[a, b], [c, a]]}, "entry_twice", "sides"),
        ({"sides": [[a, b], [c]]}, "players_on_side", "sides"),
        ({"entries": [a, b]}, "players_on_side", "entries"),
    ):
        refused = api.post(path + "scorecards/", body, status=400)
        assert (refused["code"], refused["field"]) == (code, field)
    path, (a, b, c, d) = api.new_event(4, format="knockout", slug="cup")
    refused = api.post(path + "rounds/", {"number": 1, "tables": [[[a, b], [c, d]]]}, status=400)
    assert refused["code"] == "no_shared_sides"
