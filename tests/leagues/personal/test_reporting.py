from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.db.models import F

from games.errors import Conflict
from leagues.core.actors import COMMAND, TABLE_LINK
from leagues.events.services import events
from leagues.models import LogEntry
from leagues.personal.display.matches import MOST_RESULTS
from leagues.players.services.forgetting import forget_player
from leagues.players.services.players import add_player
from leagues.scorecards.services import scorekeeping, seats
from leagues.scorecards.services.disputes import dispute_result
from leagues.teams.services import captains
from tests.factories import add_deal, change, draw, make_event, make_table, standings_rows
from tests.leagues.pages import OpenPage
from tests.leagues.personal.phones import member, phone_of, program_of
from tests.teams import captain, draw_fixtures, make_team_event, play_board

NAMES = ["Ada", "Bo", "Cy", "Di"]


def table_in(club, self_report="confirm", **settings):
    return make_table(make_event(club, names=NAMES, self_report=self_report, **settings), [0, 1])


def report(card, name, winner=0):
    actor = member(name) if isinstance(name, str) else name
    return scorekeeping.save_result(card, {"winners": [winner]}, change(card, actor)).scorecard


def confirm(card, name):
    actor = member(name) if isinstance(name, str) else name
    return scorekeeping.confirm_result(card, change(card, actor)).scorecard


def dispute(card, name, reason="I won"):
    return dispute_result(card, reason, change(card, member(name))).scorecard


def refusal_of(action, *given):
    with pytest.raises(Conflict) as refused:
        action(*given)
    return refused.value.code


def age_log(**span):
    LogEntry.objects.update(at=F("at") - timedelta(**span))


def test_a_report_counts_once_the_opponent_confirms_it(club):
    card = table_in(club)
    assert report(card, "Ada").state == "handed_in"
    assert standings_rows(card.event)[0]["played"] == 0
    assert refusal_of(confirm, card, "Ada") == "not_yours_to_confirm"
    assert refusal_of(report, card, "Bo", 1) == "handed_in_already"
    assert (confirm(card, "Bo").state, standings_rows(card.event)[0]["name"]) == ("finished", "Ada")
    assert [refusal_of(report, card, name, 1) for name in NAMES[:2]] == ["result_confirmed"] * 2
    assert refusal_of(dispute, card, "Bo") == "result_confirmed"
    assert [str(each.player) for each in card.log.all()[:2]] == ["Bo", "Ada"]


def test_nobody_touches_a_match_that_they_did_not_play_in(club):
    card = table_in(club, "at_once")
    report(card, "Ada")
    for action in (report, confirm, dispute):
        with pytest.raises(PermissionDenied):
            action(card, "Cy")
    assert phone_of("Cy").get(f"/t/my/{card.pk}/").status_code == 404


def test_a_substitute_reports_and_the_player_they_replace_does_not(club):
    card, stand_in = table_in(club), add_player(club, "Eve", COMMAND)
    seats.set_substitute(card, member("Bo").pk, stand_in.pk, COMMAND)
    with pytest.raises(PermissionDenied):
        report(card, "Bo")
    assert report(card, "Eve").handed_in_by == 1


def test_a_partner_cannot_confirm(club):
    event = make_event(club, "briscola", "drive", NAMES, self_report="confirm")
    (card,) = draw(event)
    (one, partner), (rival, _) = (
        [event.entries.get(pk=entry).players.get() for entry in side] for side in card.sides
    )
    report(card, one)
    assert refusal_of(confirm, card, partner) == "not_yours_to_confirm"
    assert confirm(card, rival).state == "finished"


def test_a_dispute_locks_the_match_until_staff_settle_it(club, client, scorer):
    card = table_in(club, table_scoring="at_once")
    report(card, "Ada")
    assert dispute(card, "Bo", "Ada <miscounted>").state == "handed_in"
    for action, who in ((report, "Ada"), (confirm, "Bo"), (report, TABLE_LINK)):
        assert refusal_of(action, card, who) == "result_disputed"
    client.force_login(scorer)
    assert "Ada &lt;miscounted&gt;" in client.get(f"/admin/scorecards/{card.pk}/").text
    assert f"/admin/scorecards/{card.pk}/" in client.get("/admin/clubs/club/").text
    forget_player(member("Ada"), COMMAND)
    card.refresh_from_db()
    assert "Ada" not in card.reason + str(list(card.log.values()))
    settled = report(card, scorer, 1)
    assert (settled.state, settled.disputed_by, settled.reason) == ("finished", None, "")


def test_what_a_table_link_handed_in_is_for_staff_to_confirm(club):
    card = table_in(club, table_scoring="confirm")
    report(card, "Ada")
    report(card, TABLE_LINK, 1)
    assert refusal_of(confirm, card, "Bo") == refusal_of(report, card, "Ada") == "handed_in_already"
    assert dispute(card, "Ada").disputed_by == 0


def test_staff_hear_of_a_report_that_the_opponent_leaves_lying(club, client, scorer):
    card = table_in(club)
    report(card, "Ada")
    client.force_login(scorer)
    assert "Ada – Bo" not in client.get("/admin/clubs/club/").text
    age_log(days=3)
    assert "Ada – Bo" in client.get("/admin/clubs/club/").text


def test_whoever_reports_second_is_shown_the_first_report_to_answer(club):
    card, phone = table_in(club), phone_of("Bo")
    form = OpenPage(phone.get(f"/t/my/{card.pk}/result/winners/"), "winners")
    report(card, "Ada")
    page = form.save(winners=1).text
    assert "Yours was not saved: Bo wins." in page
    assert "Yes, confirm it" in page
    assert "Replace theirs" not in page


def test_a_result_that_counts_at_once_can_be_mended_briefly_and_disputed_for_a_week(club):
    card = table_in(club, "at_once")
    assert report(card, "Ada", 1).state == "finished"
    assert refusal_of(report, card, "Bo") == "result_confirmed"
    assert report(card, "Ada", 0).result == {"winners": [0]}
    for _ in range(MOST_RESULTS):
        report(make_table(card.event, [1, 2]), COMMAND)
    assert "Reported by Ada." in phone_of("Bo").get("/me/club/").text
    age_log(minutes=16)
    assert refusal_of(report, card, "Ada", 1) == "result_confirmed"
    age_log(days=7)
    assert refusal_of(dispute, card, "Bo") == "result_confirmed"
    age_log(days=-1)
    assert dispute(card, "Bo").state == "finished"
    settled = confirm(card, COMMAND)
    assert (settled.handed_in_by, settled.disputed_by) == (None, None)


def test_a_result_that_the_next_round_was_drawn_from_is_final(club):
    event = make_event(club, format="knockout", names=4, self_report="at_once")
    reporters = {card: card.seats.first().entry.players.get() for card in draw(event)}
    for card, player in reporters.items():
        report(card, player)
    draw(event)
    assert refusal_of(report, card, player, 1) == "result_confirmed"


def test_reporting_needs_the_setting_and_a_running_event(club):
    card = table_in(club, "off")
    assert refusal_of(add_deal, card, {"scores": [1, 2]}, member("Ada")) == "no_self_report"
    page = phone_of("Ada").get(f"/t/my/{card.pk}/")
    assert page["Location"] == f"/c/club/night/scorecards/{card.pk}/"
    events.update_event(card.event, COMMAND, self_report="confirm")
    events.finish_event(card.event, COMMAND)
    assert refusal_of(report, card, "Ada") == "no_self_report"


def test_players_report_their_board_and_a_captain_cannot_confirm_past_a_dispute(
    club, client, scorer
):
    event = make_team_event(
        club,
        ["Ant", "Bee"],
        fixture={"boards": [1]},
        self_report="at_once",
        table_scoring="confirm",
    )
    (fixture,) = draw_fixtures(event, list(event.entries.values_list("pk", flat=True)))
    play_board(fixture, 1)
    board = fixture.boards.get()
    with pytest.raises(PermissionDenied):
        report(board, "Ant 2")
    assert "Bee" in phone_of("Ant 2").get("/me/club/").text
    assert report(board, "Ant 1").state == "handed_in"
    assert "Ant 1 wins." in phone_of("Bee 1").get("/me/club/").text
    dispute(board, "Bee 1", "Wrong way round")
    client.force_login(scorer)
    page = client.get(f"/admin/scorecards/{fixture.pk}/").text
    assert "Board 1 is disputed:</strong> Wrong way round" in page
    captains.hand_in_fixture(fixture, captain(fixture, 0))
    assert refusal_of(captains.confirm_fixture, fixture, captain(fixture, 1)) == "result_disputed"
    scorekeeping.reopen_match(board, change(board))
    report(board, "Bee 1", 1)
    confirm(board, "Ant 1")
    assert standings_rows(event)[0]["name"] == "Bee"


def test_a_program_reports_disputes_and_never_awards_a_walkover(club, api):
    table = table_in(club, public=False)
    ada, bo, cy = map(program_of, NAMES[:3])
    (card,) = ada.get("clubs/club/me/")["matches"]
    assert (card["side"], card["names"], card["may_report"]) == (0, ["Ada", "Bo"], True)
    absent = {"absent": [card["entries"][1]]}
    assert ada.write("PUT", card, "result", absent, status=409)["code"] == "walkover_by_staff"
    ada.write("POST", card, "void", status=403)
    cy.win(card, status=403)
    card = ada.win(card)
    assert bo.get("clubs/club/me/")["matches"][0]["may_confirm"]
    bo.write("POST", card, "dispute", {"reason": " "}, status=400)
    assert bo.write("POST", card, "dispute", {"reason": "No"})["disputed_by"] == 1
    assert api.get(f"scorecards/{table.pk}/log/")["results"][0]["player"] == member("Bo").pk
