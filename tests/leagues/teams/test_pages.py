"""The pages that every event has, on one with fixtures."""

import html
import re
from datetime import date

import pytest
from django.db import transaction
from django.urls import reverse

from leagues.core.actors import COMMAND
from leagues.events.services import entries
from leagues.models import Player, Scorecard
from leagues.players.services import players
from leagues.scorecards.services import scorekeeping
from leagues.teams.services import fixtures
from tests.factories import change, entry_ids, hand_in
from tests.leagues.access.routes import all_routes
from tests.leagues.pages import OpenPage
from tests.teams import draw_fixtures, make_team_event, play_board, squads_at

HOME = "/c/club/night/"


@pytest.fixture
def league(club, client, owner):
    """Of a game that is counted down, which a fixture's score is not."""
    client.force_login(owner)
    with transaction.atomic():
        event = make_team_event(club, 6, game="schnapsen", size=3, table_scoring="confirm")
        a, b, c, d, e, f = entry_ids(event)
        begun, scored, put_off = draw_fixtures(event, [a, b], [c, d], [e, f])
        *_, cancelled = draw_fixtures(event, [b, c], [e, a], [d, f])
        play_board(begun, 1, [7, 3])
        play_board(begun, 2)
        hand_in(scored, totals=[2.5, 0.5])
        fixtures.postpone_fixture(put_off, date(2100, 3, 1), change(put_off))
        entries.withdraw(event.entries.get(pk=d), COMMAND)
    return event, begun, scored, put_off, cancelled


def text_at(client, address):
    response = client.get(address, follow=True)
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def test_no_route_fails(client, owner, api, league):
    event, begun, *others = league
    play_board(begun, 3, away=[])
    boards = list(begun.boards.all())
    scorekeeping.void_match(boards[0], change(boards[0]))
    values = {
        "club": ["club"],
        "slug:event": ["night"],
        "id:event": [event.pk],
        "scorecard": [each.pk for each in (begun, others[0], *boards)],
        "entry": entry_ids(event)[3:4],
        "player": squads_at(begun)[0][:1],
        "table": ["entries", "draw", "cross-table", "fixtures", "averages"],
        "team": [event.entries.first().team_id],
        "name": ["line-up", "sign", "score", "postpone", "move", "walkover", "decide", "replay"],
        "game": ["schnapsen"],
        "format": ["csv"],
        "kind": ["totals"],
        "number": [1],
        "stage": [1],
    }

    def choose(route, converter, name):
        key = "format" if name == "kind" and route.is_api else name
        return values.get(f"{converter}:{name}") or values.get(key, [])

    def asking(address):
        return {"duplicate": squads_at(begun)[0][1]} if address.endswith("/merge/") else {}

    statuses = [
        (api.client if route.is_api else client).get(address, asking(address)).status_code
        for route in all_routes()
        if route.parameters and not route.is_for_players("get")
        for address in route.addresses(choose)
    ]
    assert statuses.count(200) > 100
    assert set(statuses) <= {200, 302, 404, 405}


def test_the_public_sees_each_fixture_as_it_is(client, league):
    event, begun, scored, *_ = league
    players.save_player(Player.objects.get(name="Team B 1"), COMMAND, {"hidden": True})
    client.logout()
    playing, results, coming = re.split(
        "Playing now|Latest results|Next fixtures", text_at(client, HOME)
    )[1:]
    assert "Team A 1–0 Team B" in playing and "Team E" not in playing
    assert "Team C 2½–½ Team D" in results and "Team E v Team F Postponed to" in coming
    first = text_at(client, HOME + "rounds/1/")
    assert "Team C 2½ Team D ½" in first and "Postponed to 1 March 2100" in first
    assert "counted down" not in first
    second = text_at(client, HOME + "rounds/2/")
    assert (second.count("To play"), second.count("Cancelled")) == (2, 1)
    assert "Postponed to" in text_at(client, f"{HOME}entries/{entry_ids(event)[4]}/")
    boards = text_at(client, f"{HOME}scorecards/{begun.pk}/")
    assert re.search(
        r"Team A 1 1–0 Player \d+ 0–4 \(counted down\) Board 2 Team A 2 v Team B 2", boards
    )
    assert "Home Team C 2½–½ Away Team D" in text_at(client, f"{HOME}scorecards/{scored.pk}/")


def test_the_desk_scores_boards_and_offers_a_fixture_no_form(client, league):
    event, begun, *_ = league
    desk = reverse("desk:event", args=[event.pk])
    assert "Round 1 2 of 3 still out" in text_at(client, desk)
    found = client.get(desk, {"q": "Team B"}, follow=True)
    assert found.redirect_chain == [(reverse("desk:sheet", args=[begun.pk]), 302)]
    _, lined_up, empty = begun.boards.all()
    pages = [client.get(reverse("desk:sheet", args=[each.pk])) for each in (begun, lined_up, empty)]
    assert ["score-form" in page.text for page in pages] == [False, True, False]
    form = OpenPage(client.get(reverse("desk:result", args=[lined_up.pk, "winners"])), "winners")
    assert form.save(winners="1").redirect_chain == found.redirect_chain
    assert Scorecard.objects.get(pk=lined_up.pk).state == "finished"
    slips = text_at(client, reverse("paper:slips", args=[event.pk]))
    boards = re.findall(r"Fixture (\d) · Board (\d)", slips)
    assert boards == [("1", "3"), *(("3", n) for n in "123")]


def test_the_results_download_has_the_boards_by_player(api, league):
    text = api.client.get("/api/v1/clubs/club/events/night/downloads/results.csv").text
    rows = [line.split(",")[4:7] for line in text.splitlines()[1:]]
    assert rows == [["Team A 1", "7", "1"], ["Team B 1", "3", "2"]]
