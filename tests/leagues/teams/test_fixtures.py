from datetime import date
from io import BytesIO

import pytest

from games.errors import Conflict, Refusal
from games.rules import alter_rules
from leagues.core.actors import COMMAND, TABLE_LINK
from leagues.core.confirming import NeedsConfirmation
from leagues.core.records import load_event
from leagues.events.services import entries, events
from leagues.models import Fixture, Player, Scorecard, Snapshot, Team
from leagues.players.services import forgetting, merging, players
from leagues.ratings.services.matches import matches_of
from leagues.rounds.services import round_changes
from leagues.rules.services.rule_changes import change_rules
from leagues.scorecards.services import scorekeeping
from leagues.scorecards.services.editing import StaleVersion
from leagues.scorecards.services.opening import open_scorecard
from leagues.standings.services.standings import figures, published_standings
from leagues.teams.services import captains, fixtures, line_ups, squads
from leagues.teams.services.averages import published_averages
from leagues.transfer.services.club_file.reading import read_club
from leagues.transfer.services.club_file.writing import write_club
from tests.factories import add_deal, change, entry_ids, hand_in, standings_rows
from tests.teams import captain, draw_fixtures, make_team_event, play_board, play_fixture, squads_at

WIN, LOSS, LEVEL = (5, 1), (1, 5), (3, 3)


def one_fixture(club, **settings):
    event = make_team_event(club, 2, **settings)
    (fixture,) = draw_fixtures(event, entry_ids(event))
    return event, fixture


def states(fixture):
    opened = open_scorecard(fixture.pk)
    return [each.scorecard.state for each in (opened, *opened.boards)]


def table(event, *names):
    return [[row["metrics"][name] for name in names] for row in standings_rows(event)]


def averages(event):
    rows = published_averages(event, public=False).rows
    return {row["name"]: (row["played"], row["won"]) for row in rows}


def assert_as_rebuilt(event):
    data, rebuilt = Snapshot.objects.get(event=event).data, figures(load_event(event))
    assert (data["overall"]["rows"], data["averages"], data["digest"]) == (
        rebuilt["overall"]["rows"],
        rebuilt["averages"],
        rebuilt["digest"],
    )


def test_a_fixture_follows_its_boards_into_table_averages_and_ratings(club):
    event, fixture = one_fixture(club)
    home, away = squads_at(fixture)
    assert states(fixture) == ["to_play", "unplayed", "unplayed", "unplayed"]
    first, second, _ = fixture.boards.all()
    with pytest.raises(Conflict, match="First name"):
        add_deal(first, {"scores": [1, 0]})
    with pytest.raises(Conflict, match="on its boards"):
        add_deal(fixture, {"scores": [1, 0]})
    play_board(fixture, 1)
    assert published_standings(event, public=True).live == []

    seen = change(fixture)
    add_deal(first, {"scores": [4, 2]})
    with pytest.raises(StaleVersion):
        line_ups.save_board(fixture, 3, seen, home=[home[2]], away=[])
    assert [each["totals"] for each in published_standings(event, public=True).live] == [[1, 0]]
    assert averages(event) == {"Team A 1": (1, 1), "Team B 1": (1, 0)}

    play_board(fixture, 2, list(LEVEL))
    play_board(fixture, 3, away=[])
    assert table(event, "points", "score", "against") == [[1, 2.5, 0.5], [0, 0.5, 2.5]]
    assert [row["form"] for row in standings_rows(event)] == ["W", "L"]
    rated = [match.sides for match in matches_of(club, "points")]
    assert rated == [((home[n],), (away[n],)) for n in (0, 1)]

    hand_in(second, totals=list(LOSS))
    scorekeeping.void_match(first, change(first))
    assert states(fixture) == ["playing", "playing", "finished", "finished"]
    assert table(event, "points") == [[0], [0]]
    assert_as_rebuilt(event)


def test_a_score_and_boards_replace_each_other_only_once_confirmed(club):
    event, fixture = one_fixture(club)
    play_board(fixture, 1, list(WIN))
    with pytest.raises(NeedsConfirmation, match="board 1"):
        hand_in(fixture, totals=[1, 2])
    hand_in(fixture, confirm=True, totals=[1, 2])
    assert states(fixture) == ["finished", "unplayed", "unplayed", "unplayed"]
    assert (table(event, "score"), averages(event)) == ([[2], [1]], {})
    assert fixture.boards.first().log.first().before["result"] == {"totals": list(WIN)}
    with pytest.raises(NeedsConfirmation):
        play_board(fixture, 2, list(WIN))
    scorekeeping.reopen_match(fixture, change(fixture))
    assert states(fixture) == ["to_play", "playing", "unplayed", "unplayed"]
    hand_in(fixture, absent=entry_ids(event)[:1])
    assert table(event, "wins", "losses", "difference") == [[1, 0, 3], [0, 1, -3]]


def test_one_captain_hands_in_and_the_other_confirms_or_disputes(club):
    event, fixture = one_fixture(club, table_scoring="confirm")
    assert play_fixture(fixture, WIN, WIN, LOSS, by=0).scorecard.handed_in_by == 0
    fixtures.move_fixture(fixture, change(fixture), day=date(2026, 1, 5))
    assert (states(fixture), table(event, "points")) == (["handed_in"] * 4, [[0], [0]])
    with pytest.raises(Conflict, match="the other confirms"):
        captains.confirm_fixture(fixture, captain(fixture, 0))
    play_board(fixture, 2, list(LOSS), by=1)
    with pytest.raises(Conflict, match="the other confirms"):
        captains.confirm_fixture(fixture, captain(fixture, 1))
    captains.dispute_fixture(fixture, "Board 2 was ours", captain(fixture, 0))
    board = fixture.boards.get(board=2)
    with pytest.raises(Conflict, match="disputed"):
        scorekeeping.save_result(board, {"totals": list(WIN)}, change(board, TABLE_LINK))
    play_board(fixture, 2, list(WIN))
    settled = scorekeeping.confirm_result(fixture, change(fixture))
    assert (states(fixture), settled.scorecard.disputed_by) == (["finished"] * 4, None)
    assert table(event, "score") == [[2], [1]]


def test_a_confirmation_is_final_and_its_retry_harmless(club):
    _, fixture = one_fixture(club, table_scoring="confirm")
    scorekeeping.save_result(fixture, {"totals": [2, 1]}, captain(fixture, 1))
    once = captain(fixture, 0, key="once")
    versions = [captains.confirm_fixture(fixture, once).scorecard.version for _ in range(2)]
    assert (versions, states(fixture)[0]) == ([3, 3], "finished")
    with pytest.raises(Conflict, match="final"):
        play_board(fixture, 1, list(WIN), by=1)


def test_a_cup_needs_a_decision_and_a_corrected_board_voids_the_final(club):
    event = make_team_event(club, 4, "knockout")
    level, clear = draw_fixtures(event)
    play_fixture(clear, WIN, WIN, WIN)
    tied = play_fixture(level, WIN, LOSS, LEVEL)
    with pytest.raises(Conflict):
        draw_fixtures(event)
    fixtures.decide_fixture(level, tied.entries[1], change(level))
    (final,) = draw_fixtures(event)
    assert tied.entries[1] in open_scorecard(final.pk).entries
    board = level.boards.get(board=3)
    with pytest.raises(NeedsConfirmation, match="Final"):
        hand_in(board, totals=list(WIN))
    hand_in(board, confirm=True, totals=list(WIN))
    assert {each.state for each in (*final.boards.all(), Scorecard.objects.get(pk=final.pk))} == {
        "void"
    }
    assert open_scorecard(level.pk).scorecard.result is None


def test_postponing_moving_and_withdrawing(club):
    event = make_team_event(
        club, 4, fixture={"withdrawal": "void"}, date=date(2020, 1, 6), format_options={"cycles": 2}
    )
    a, b, c, d = entry_ids(event)
    played, put_off = draw_fixtures(event, [a, b], [c, d])
    to_come, _ = draw_fixtures(event, [c, a], [b, d])
    play_fixture(played, WIN, WIN, WIN)
    fixtures.postpone_fixture(put_off, None, change(put_off))
    round_changes.set_round_date(put_off.round, date(2020, 1, 7), COMMAND)
    round_changes.set_round_date(to_come.round, date(2020, 1, 13), COMMAND)
    days = [each.date and each.date.day for each in Fixture.objects.order_by("pk")]
    assert (days, fixtures.overdue_fixtures(club).count()) == ([6, None, 13, 13], 2)

    play_board(to_come, 1)
    entries.withdraw(event.entries.get(pk=a), COMMAND)
    assert states(to_come)[:2] == ["cancelled", "unplayed"]
    assert (table(event, "score"), averages(event)) == ([[0]] * 4, {})
    entries.reinstate(event.entries.get(pk=a), COMMAND)
    assert (states(to_come)[:2], table(event, "score")[0]) == (["to_play", "playing"], [3])

    round_changes.swap_seats(event, 2, c, b, COMMAND)
    swapped = open_scorecard(to_come.pk)
    assert (swapped.boards[0].entries, swapped.details.venue.name) == ([b, a], "Team B Arms")
    assert states(to_come)[1] == "unplayed"
    play_board(to_come, 1, list(WIN))
    with pytest.raises(NeedsConfirmation):
        round_changes.undo_round(event, 2, COMMAND)
    assert_as_rebuilt(event)


def test_squads_sign_on_the_night_and_keep_what_was_played(club):
    event, fixture = one_fixture(club, format_options={"cycles": 2})
    (home, away), (a, b) = squads_at(fixture), Team.objects.all()
    guest = players.add_player(club, "Guest", COMMAND).pk
    with pytest.raises(Refusal, match="plays for Team B"):
        play_board(fixture, 1, list(WIN), home=[away[3]])
    play_board(fixture, 1, list(WIN), home=[guest])
    with pytest.raises(Conflict, match="plays for Team A"):
        squads.sign_players(b, [guest], COMMAND)
    squads.transfer_player(guest, a, b, COMMAND)
    play_board(fixture, 1, list(LOSS), home=[guest], away=away[:1])
    with pytest.raises(Refusal, match="plays for Team A on that day"):
        play_board(fixture, 2, list(WIN), away=[guest])
    (second,) = draw_fixtures(event, entry_ids(event)[::-1])
    fixtures.move_fixture(second, change(second), day=date(2100, 1, 1))
    with pytest.raises(Refusal, match="plays for Team B"):
        play_board(second, 1, list(WIN), home=[away[0]], away=[guest])
    play_board(second, 1, list(WIN), home=[guest], away=[home[0]])
    assert averages(event)["Guest"] == (2, 1)


def test_merging_forgetting_and_the_club_file(club):
    event, fixture = one_fixture(club, table_scoring="confirm")
    play_board(fixture, 1, list(WIN))
    play_board(fixture, 2, list(WIN))
    play_board(fixture, 3, list(WIN), by=0)
    called = {player.name: player for player in Player.objects.all()}
    with pytest.raises(Conflict, match="opposing"):
        merging.merge_players(called["Team A 1"], called["Team B 2"], COMMAND)
    with pytest.raises(Conflict, match="plays for"):
        merging.merge_players(called["Team A 4"], called["Team B 4"], COMMAND)
    merging.merge_players(called["Team A 1"], called["Team A 2"], COMMAND)
    assert averages(event)["Team A 1"] == (2, 2)
    ann = players.save_player(called["Team B 3"], COMMAND, {"name": "Ann Ott"})
    captains.dispute_fixture(fixture, "Ann won", captain(fixture, 1))
    forgetting.forget_player(ann, COMMAND)

    first, second = BytesIO(), BytesIO()
    write_club(club, first)
    copy = read_club(first.getvalue(), COMMAND, "copy")
    write_club(copy, second)
    assert first.getvalue().split(b"\n", 1)[1] == second.getvalue().split(b"\n", 1)[1]
    assert b"Ann" not in first.getvalue()
    assert averages(copy.events.get()) == averages(event)
    with pytest.raises(Refusal, match="do not fit"):
        read_club(first.getvalue().replace(b'"board": 3', b'"board": 2'), COMMAND, "faulty")


def test_new_rules_rescore_boards_and_their_fixture(club):
    event, fixture = one_fixture(club)
    play_fixture(fixture, WIN, WIN, LOSS)
    change_rules(event, alter_rules(event.rules, {"lowest_wins": True}), COMMAND, confirm=True)
    assert [(row["name"], row["metrics"]["score"]) for row in standings_rows(event)] == [
        ("Team B", 2),
        ("Team A", 1),
    ]
    for setting in ({"boards": [1]}, {"counts": "games"}, None):
        with pytest.raises(Conflict):
            events.update_event(event, COMMAND, fixture=setting)
    events.update_event(event, COMMAND, fixture={"qualify": 1})
    assert event.fixture["boards"] == [1, 1, 1]
    assert_as_rebuilt(event)
