"""What a captain's link opens, and what it does not."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.models import Player, Scorecard
from leagues.players.services import players
from leagues.scorecards.services import scorekeeping, table_links
from leagues.scorecards.services.captain_links import captain_of, team_path
from leagues.scorecards.services.opening import open_scorecard
from leagues.teams.services import fixtures, squads, teams
from tests.factories import change, entry_ids, hand_in
from tests.leagues.pages import OpenPage, answer_to
from tests.leagues.teams.test_pages import text_at
from tests.teams import draw_fixtures, make_team_event, play_board, play_fixture, squads_at

WIN, LOSS = (5, 1), (1, 5)


@pytest.fixture
def round_(club):
    event = make_team_event(
        club, ["Ant", "Bee", "Cat", "Dog"], table_scoring="confirm", public=False
    )
    a, b, c, d = entry_ids(event)
    return draw_fixtures(event, [a, b], [c, d])


@pytest.fixture
def fixture(round_):
    return round_[0]


def team_of(fixture, side):
    return fixture.seats.get(side=side).entry.team


def link(fixture, side, scorecard=None):
    captain = captain_of(team_of(fixture, side), fixture.pk, side)
    return captain.path((scorecard or fixture).pk)


def form(fixture, side, name, field):
    return OpenPage(Client().get(f"{link(fixture, side)}fixture/{name}/"), field)


def line_ups(fixture):
    return [list(map(list, board.players)) for board in open_scorecard(fixture.pk).boards]


def state(fixture):
    return Scorecard.objects.get(pk=fixture.pk).state


def press(fixture, side, action, version=None):
    sent = {"version": version or Scorecard.objects.get(pk=fixture.pk).version}
    return Client().post(f"{link(fixture, side)}do/{action}/", sent, follow=True)


def test_a_link_opens_one_fixture_for_one_side_until_it_is_replaced(client, round_):
    ours, theirs = round_
    own, board = link(ours, 0), link(ours, 0, ours.boards.first())
    home = team_path(team_of(ours, 0))
    pages = [client.get(each) for each in (home, own, board)]
    assert [page.status_code for page in pages] == [200] * 3 and own in pages[0].text
    assert all(
        "no-store" in p["Cache-Control"] and p["Referrer-Policy"] == "no-referrer" for p in pages
    )
    assert home not in pages[1].text and link(ours, 1) not in pages[1].text
    others = [
        link(ours, 0, theirs),
        link(ours, 0, theirs.boards.first()),
        own.replace(f"c{ours.pk}-0", f"c{ours.pk}-1"),
        *(f"{own}fixture/{name}/" for name in ("walkover", "postpone", "move", "decide", "replay")),
        f"{own}do/void/",
        f"{board}do/confirm/",
        f"{board}result/absent/",
    ]
    assert {client.post(each).status_code for each in others} == {404}
    teams.renew_captains_link(team_of(ours, 0), COMMAND)
    assert {client.get(each).status_code for each in (home, own, board)} == {404}
    assert client.get(link(ours, 1)).status_code == 200
    events.update_event(ours.event, COMMAND, table_scoring="off")
    assert client.get(link(ours, 1)).status_code == 404


def test_a_boards_own_link_does_not_lead_to_the_fixture(client, fixture):
    board = play_board(fixture, 1).boards[0].scorecard
    page = client.get(table_links.link_paths(fixture.event, [board])[board.pk])
    assert "Ant 1" in page.text and not re.search(r'href="/(t/c|admin/scorecards)', page.text)


def test_line_ups_merge_unless_two_people_name_the_same_place(fixture):
    (a1, a2, a3, _), (b1, *_) = squads_at(fixture)
    pages = [form(fixture, side, "line-up", "seat_1_0_0") for side in (0, 1, 1)]
    pages[0].save(seat_1_0_0=a1)
    pages[1].save(seat_1_1_0=b1, seat_3_1_0="nobody")
    assert line_ups(fixture) == [[[a1], [b1]], [[], []], [[], []]]
    assert open_scorecard(fixture.pk).sheet.match.totals == (1, 0)
    refused = pages[2].save(seat_1_0_0=a2, seat_2_0_0=a3)
    assert refused.status_code == 409 and "Board 1: Ant 1 – Bee 1" in refused.text
    assert line_ups(fixture)[1] == [[], []]
    OpenPage(refused, "seat_1_0_0").save()
    assert line_ups(fixture) == [[[a2], [b1]], [[a3], []], [[], []]]
    form(fixture, 1, "line-up", "seat_1_0_0").save(seat_3_1_0="")
    assert state(fixture) == "to_play"


def test_half_a_pair_is_refused_and_nothing_typed_is_lost(club):
    event = make_team_event(club, 2, fixture={"boards": [2]}, table_scoring="confirm")
    (fixture,) = draw_fixtures(event, entry_ids(event))
    (first, *_), _ = squads_at(fixture)
    for second, fault in (("", "Name every player"), (first, "one player twice")):
        page = form(fixture, 0, "line-up", "seat_1_0_0").save(seat_1_0_0=first, seat_1_0_1=second)
        assert fault in page.text and f'value="{first}" selected' in page.text


def test_naming_players_confirms_nothing(client, scorer, fixture):
    form(fixture, 0, "score", "home").save(home="2½", away="0,5")
    client.force_login(scorer)
    address = reverse("desk:fixture", args=[fixture.pk, "line-up"])
    OpenPage(client.get(address), "seat_1_0_0").save(seat_1_0_0=squads_at(fixture)[0][0])
    opened = open_scorecard(fixture.pk)
    assert (opened.scorecard.state, opened.scorecard.result) == (
        "handed_in",
        {"totals": [2.5, 0.5]},
    )


def test_a_captain_confirms_only_the_other_teams_figures_as_they_saw_them(fixture):
    seen = play_fixture(fixture, WIN, LOSS, LOSS, by=0).scorecard.version
    assert "the other confirms" in press(fixture, 0, "confirm").text
    play_board(fixture, 2, list(WIN), by=0)
    assert "nothing was done" in press(fixture, 1, "confirm", seen).text
    assert state(fixture) == "handed_in"
    assert "The result counts" in press(fixture, 1, "confirm").text
    assert state(fixture) == "finished"
    late = Client().post(
        f"{link(fixture, 0)}fixture/score/", {"version": seen + 2, "home": 3, "away": 0}
    )
    assert late.status_code == 409 and "This result is final" in late.text


def test_a_score_typed_against_an_old_page_is_asked_about(fixture):
    late = form(fixture, 1, "score", "home")
    play_board(fixture, 1, list(WIN), by=0)
    overtaken = late.save(home="1", away="2")
    assert overtaken.status_code == 409 and "Someone else changed this fixture" in overtaken.text
    asked = OpenPage(overtaken, "home").save()
    assert "Board 1" in asked.text and open_scorecard(fixture.pk).scorecard.result is None
    OpenPage(asked, "home").save(confirm=answer_to(asked.text))
    assert open_scorecard(fixture.pk).scorecard.result == {"totals": [1, 2]}


def test_signing_on_the_night(club, fixture):
    def sign(name):
        return form(fixture, 0, "sign", "name").save(name=name)

    free = players.add_player(club, "Frieda Free", COMMAND)
    assert "Now put them on a board" in sign("frieda  free").text
    assert "plays for another team" in sign("Cat 1").text
    asked = sign("Frida Free")
    assert "Frieda Free is in the squad already" in asked.text
    assert not Player.objects.filter(name="Frida Free").exists()
    OpenPage(asked, "name").save(confirm=answer_to(asked.text))
    signed = squads.squad_of(team_of(fixture, 0)).exclude(name__startswith="Ant")
    assert set(signed) == {free, Player.objects.get(name="Frida Free")}


def test_a_hidden_name_is_shown_to_its_own_captain_only(client, fixture):
    players.save_player(Player.objects.get(name="Ant 1"), COMMAND, {"hidden": True})
    play_board(fixture, 1, list(WIN), by=0)
    for page in ("", "fixture/line-up/"):
        shown = ["Ant 1" in client.get(link(fixture, side) + page).text for side in (0, 1)]
        assert shown == [True, False]


def test_a_late_line_up_does_not_make_the_other_teams_score_ones_own(fixture):
    late = form(fixture, 0, "line-up", "seat_1_0_0")
    form(fixture, 1, "score", "home").save(home="0", away="3")
    assert "Dispute it" in late.save(seat_1_0_0=squads_at(fixture)[0][0]).text
    for side in (0, 1):
        assert "the other confirms" in press(fixture, side, "confirm").text
    press(fixture, 1, "hand_in")
    press(fixture, 0, "confirm")
    assert state(fixture) == "finished"


def test_the_last_board_does_not_vouch_for_one_that_the_other_captain_changed(fixture):
    def enter(board, side, totals):
        page = Client().get(link(fixture, side, board.scorecard) + "result/totals/")
        OpenPage(page, "game1_0").save(game1_0=totals[0], game1_1=totals[1])

    first, second, third = [play_board(fixture, n).boards[n - 1] for n in (1, 2, 3)]
    for board, side, totals in (
        (first, 0, WIN),
        (second, 0, WIN),
        (first, 1, LOSS),
        (third, 0, LOSS),
    ):
        enter(board, side, totals)
    assert "the other confirms" in press(fixture, 1, "confirm").text
    assert "Hand in 1–2" in Client().get(link(fixture, 0)).text


def test_a_dispute_ends_with_the_result_that_it_was_about(fixture):
    form(fixture, 0, "score", "home").save(home="3", away="0")
    assert "Bee disputes" in form(fixture, 1, "dispute", "reason").save(reason="No").text
    scorekeeping.reopen_match(fixture, change(fixture))
    assert "Bee handed this in" in form(fixture, 1, "score", "home").save(home="1", away="2").text


def test_a_disputed_fixtures_boards_offer_captains_nothing_to_change(fixture):
    play_fixture(fixture, WIN, WIN, LOSS, by=0)
    board = link(fixture, 0, fixture.boards.first())
    assert "Take the result back" in Client().get(board).text
    form(fixture, 1, "dispute", "reason").save(reason="No")
    assert "Take the result back" not in Client().get(board).text


def test_a_level_cup_tie_can_be_disputed_and_staffs_word_on_it_is_final(club):
    event = make_team_event(club, 4, "knockout", table_scoring="confirm")
    by_staff, by_captain = draw_fixtures(event)
    page = form(by_staff, 0, "score", "home")
    version = hand_in(by_staff, totals=[1.5, 1.5]).scorecard.version
    assert "This result is final" in page.save(home="3", away="0", version=version).text

    tied = play_fixture(by_captain, WIN, LOSS, (3, 3), by=0)
    assert "the other confirms" in press(by_captain, 1, "confirm").text
    assert "disputes" in form(by_captain, 1, "dispute", "reason").save(reason="No").text
    fixtures.decide_fixture(by_captain, tied.entries[0], change(by_captain))
    assert "This result is final" in press(by_captain, 1, "reopen").text
    assert (state(by_captain), open_scorecard(by_captain.pk).sheet.winners) == ("finished", (0,))


def test_a_tie_that_staff_entered_by_boards_is_closed_to_captains(club):
    event = make_team_event(club, 2, "knockout", table_scoring="confirm")
    (fixture,) = draw_fixtures(event)
    play_fixture(fixture, WIN, LOSS, (3, 3))
    page, home = (text_at(Client(), a) for a in (link(fixture, 0), team_path(team_of(fixture, 0))))
    assert "This cup tie is level" in page and "Dispute it" not in page
    assert "Level, to be decided" in home and "Enter the result" not in home


def test_a_captain_reads_who_is_refused_unless_the_name_is_hidden(round_):
    ours, theirs = round_
    mover = Player.objects.get(pk=squads_at(theirs)[0][0])
    play_board(theirs, 1, list(WIN))
    squads.transfer_player(mover.pk, team_of(theirs, 0), team_of(ours, 0), COMMAND)
    page = form(ours, 0, "line-up", "seat_1_0_0")
    assert f"{mover.name} plays for Cat" in page.save(seat_1_0_0=mover.pk).text
    Player.objects.filter(pk=mover.pk).update(hidden=True)
    assert f"Player {mover.pk} plays for Cat" in page.save(seat_1_0_0=mover.pk).text


def test_more_games_than_the_boards_hold_are_asked_about(club):
    settings = {"game": "schnapsen", "options": {"wins": 2}, "table_scoring": "confirm"}
    event = make_team_event(club, 2, fixture={"counts": "games"}, **settings)
    (fixture,) = draw_fixtures(event, entry_ids(event))
    page = form(fixture, 0, "score", "home")
    asked = [
        "that many games" in page.save(home=a, away=b).text for a, b in ((63, 3), (0, 0), (6, 3))
    ]
    assert (asked, state(fixture)) == ([True, True, False], "handed_in")
    same = form(fixture, 1, "score", "home").save(home=6, away=3, version=1)
    assert "entered already" in same.text and "Confirm 6–3" in same.text


def test_staff_see_who_changed_each_board(client, scorer, fixture):
    play_board(fixture, 2, list(WIN), by=0)
    play_board(fixture, 2, list(LOSS), by=1)
    client.force_login(scorer)
    text = text_at(client, reverse("desk:sheet", args=[fixture.pk]))
    assert re.search(
        r"Board 2: [^:]+ Captain of Bee .+? Ant \(5\).+? After: Scores: Ant \(1\)", text
    )
