"""Changes after the draw, and what has to follow them."""

from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.errors import Conflict, Refusal
from games.rules import alter_rules
from leagues.core.actors import COMMAND
from leagues.core.confirming import NeedsConfirmation
from leagues.events.services import entries
from leagues.models import League, Scorecard
from leagues.rounds.services import round_changes
from leagues.rules.display import rule_sheet
from leagues.rules.services.rule_changes import change_rules
from leagues.scorecards.services import scorekeeping
from leagues.scorecards.services.opening import open_scorecard
from leagues.teams.services import divisions, fixtures, squads, teams
from leagues.teams.services.schedule import schedule_season
from scoring.schedule.days import Rhythm
from tests.factories import add_deal, change, entry_ids, hand_in
from tests.leagues.teams.test_fixtures import WIN, one_fixture, states, table
from tests.teams import draw_fixtures, make_team_event, play_board, squads_at


def test_a_transferred_player_plays_for_one_team_a_night(club):
    event = make_team_event(club, 4)
    a, b, c, d = entry_ids(event)
    played, beside = draw_fixtures(event, [a, b], [c, d])
    to_come, _ = draw_fixtures(event, [a, d], [b, c])
    next_week = timezone.localdate() + timedelta(7)
    round_changes.set_round_date(to_come.round, next_week, COMMAND)
    play_board(played, 1, list(WIN))
    play_board(to_come, 1)
    mover = squads_at(played)[0][0]
    old, new = (event.entries.get(pk=each).team for each in (a, c))
    squads.transfer_player(mover, old, new, COMMAND)
    assert [open_scorecard(each.pk).boards[0].players[0] for each in (played, to_come)] == [
        [mover],
        [],
    ]
    assert states(to_come)[1] == "unplayed"
    with pytest.raises(Refusal, match="plays for Team A on that day"):
        play_board(beside, 1, home=[mover])


@pytest.mark.parametrize("old_fixture", ["cancelled", "given away in part"])
def test_a_transfer_frees_a_player_from_boards_that_are_not_played(club, old_fixture):
    event = make_team_event(club, 4)
    a, b, c, d = entry_ids(event)
    first, beside = draw_fixtures(event, [a, b], [c, d])
    round_changes.set_round_date(first.round, timezone.localdate() + timedelta(7), COMMAND)
    mover = play_board(first, 1).boards[0].players[0][0]
    old, new = (event.entries.get(pk=each) for each in (a, c))
    if old_fixture == "cancelled":
        entries.withdraw(old, COMMAND)
    else:
        play_board(first, 2, home=[mover], away=[])
    squads.transfer_player(mover, old.team, new.team, COMMAND)
    assert open_scorecard(first.pk).boards[0].players[0] == []
    assert play_board(beside, 1, home=[mover]).boards[0].players[0] == [mover]


def test_moving_a_fixture_asks_about_a_player_who_has_changed_teams(club):
    event, today = make_team_event(club, 4), timezone.localdate()
    a, b, c, d = entry_ids(event)
    overdue, tonight = draw_fixtures(event, [a, b], [c, d])
    fixtures.move_fixture(overdue, change(overdue), day=today - timedelta(7), venue="")
    mover = play_board(overdue, 1).boards[0].players[0][0]
    old, new = (event.entries.get(pk=each).team for each in (a, c))
    squads.transfer_player(mover, old, new, COMMAND)
    play_board(tonight, 1, list(WIN), home=[mover])
    with pytest.raises(Conflict, match="plays for Team C on that day"):
        fixtures.postpone_fixture(overdue, today, change(overdue))


def test_a_withdrawal_names_the_fixture_that_it_leaves_open(club, client, director):
    event, fixture = one_fixture(club)
    play_board(fixture, 1, away=[])
    with pytest.raises(NeedsConfirmation) as asked:
        entries.withdraw(event.entries.last(), COMMAND, confirm="")
    assert "round 1 has begun" in str(asked.value.voided[-1].description)
    entries.withdraw(event.entries.last(), COMMAND)
    client.force_login(director)
    assert "A team has withdrawn" in client.get(reverse("desk:sheet", args=[fixture.pk])).text
    scorekeeping.void_match(fixture, change(fixture))
    assert event.scorecards.matches().get(round__isnull=False).state == "cancelled"


def test_a_cup_promises_no_results_struck_out(club):
    event = make_team_event(
        club, 2, format="knockout", fixture={"boards": [1], "withdrawal": "void"}
    )
    draw_fixtures(event)
    assert entries.withdraw(event.entries.first(), COMMAND, confirm="").withdrawn
    assert "If a team withdraws, its results stand." in map(str, rule_sheet(event).match)


def test_a_replay_keeps_the_day_and_the_venue(club):
    _, fixture = one_fixture(club)
    fixtures.move_fixture(fixture, change(fixture), day=date(2100, 5, 1), venue="Town Hall")
    scorekeeping.void_match(fixture, change(fixture))
    details = open_scorecard(scorekeeping.rematch_of(fixture)).details
    assert (details.date, str(details.venue)) == (date(2100, 5, 1), "Town Hall")


@pytest.mark.parametrize("first_day", [date(2020, 1, 6), date(2100, 1, 4)])
def test_a_round_drawn_after_the_schedule_keeps_its_rhythm(club, first_day):
    event = make_team_event(club, 4)
    schedule_season([event], Rhythm(first_day, 14), COMMAND)
    round_changes.undo_round(event, 3, COMMAND)
    assert {each.fixture.date for each in draw_fixtures(event)} == {first_day + timedelta(28)}


def test_a_fixture_that_new_rules_complete_is_no_longer_postponed(club):
    event, fixture = one_fixture(club, fixture={"boards": [1]}, options={"deals": 2})
    add_deal(play_board(fixture, 1).boards[0].scorecard, {"scores": [2, 1]})
    fixtures.postpone_fixture(fixture, None, change(fixture))
    change_rules(event, alter_rules(event.rules, {"deals": 1}), COMMAND, confirm=True)
    details = open_scorecard(fixture.pk).details
    assert (states(fixture)[0], details.postponed, details.date is None) == (
        "finished",
        False,
        False,
    )


def test_idle_boards_open_and_close_with_their_fixture(club):
    event, fixture = one_fixture(club)
    first, second = (play_board(fixture, n).boards[n - 1].scorecard for n in (1, 2))
    entries.withdraw(event.entries.first(), COMMAND)
    hand_in(first, totals=list(WIN))
    assert states(fixture) == ["playing", "finished", "playing", "unplayed"]
    scorekeeping.reopen_match(first, change(first))
    assert states(fixture) == ["cancelled", *["unplayed"] * 3]
    hand_in(fixture, totals=[2, 1])
    scorekeeping.void_match(second, change(second))
    assert states(fixture) == ["finished", *["unplayed"] * 3]


def test_a_swap_keeps_the_line_up_of_a_team_that_stays(club):
    event = make_team_event(club, 4)
    a, b, c, d = entry_ids(event)
    fixture, _ = draw_fixtures(event, [a, b], [c, d])
    home, _ = play_board(fixture, 1).boards[0].players
    round_changes.swap_seats(event, 1, b, d, COMMAND)
    assert list(open_scorecard(fixture.pk).boards[0].players) == [home, []]
    assert Scorecard.objects.get(part_of=fixture, board=1).sides == [[a], [d]]


def test_a_team_is_in_one_division_of_a_season(club):
    top, lower = (make_team_event(club, 2, slug=slug) for slug in ("top", "lower"))
    league = divisions.save_league(League(club=club, name="Town"), COMMAND)
    season = divisions.add_season(league, "2027", COMMAND)
    for level, event in enumerate((top, lower), 1):
        divisions.place_division(season, event, level, COMMAND)
    entry = top.entries.first()
    with pytest.raises(Conflict, match="this season"):
        teams.enter_teams(lower, [entry.team_id], COMMAND)
    entries.withdraw(entry, COMMAND)
    assert teams.enter_teams(lower, [entry.team_id], COMMAND)
    with pytest.raises(Conflict, match="this season"):
        entries.reinstate(entry, COMMAND)
    assert top.entries.get(pk=entry.pk).withdrawn


def test_a_week_that_a_withdrawal_frees_pays_a_bye(club):
    event = make_team_event(club, 4, points={"win": 0, "draw": 0, "bye": 1})
    schedule_season([event], Rhythm(date(2020, 1, 6)), COMMAND)
    entries.withdraw(event.entries.first(), COMMAND)
    paid = []
    for fixture in event.scorecards.filter(state="to_play").order_by("round__number"):
        hand_in(fixture, totals=[2, 1])
        paid.append(sorted(points for (points,) in table(event, "points")))
    assert paid == [[0, 0, 0, 1], [0, 0, 1, 1], [0, 1, 1, 1]]
