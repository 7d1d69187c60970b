"""Penalties, dates and changes that are taken back, as seasons and ratings see them."""

from datetime import UTC, date, datetime
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from leagues import tasks
from leagues.core import publishing
from leagues.core.actors import COMMAND
from leagues.core.versions import outdate
from leagues.events.services.events import update_event
from leagues.models import Penalty, Season
from leagues.ratings.services.matches import matches_of
from leagues.rounds.services.round_changes import set_round_date
from leagues.scorecards.services.scorekeeping import set_time_of_play
from leagues.seasons.services.seasons import save_season
from leagues.standings.services.penalties import add_penalty
from leagues.transfer.services.imports.planning import Target
from tests.factories import draw, hand_in, make_club, make_event, make_table
from tests.leagues.ratings.past import evening, figures, season_rows
from tests.leagues.transfer.importing import take_in

THREE_YEARS = "Date,Ann,Bea\n2022-05-01,10,1\n2023-05-01,10,1\n2024-05-01,10,1\n"


def year(club, number, **settings):
    dates = {"starts": date(number, 1, 1), "ends": date(number, 12, 31)}
    return save_season(
        Season(club=club, name="Year", slug=f"y{number}", **dates, **settings), COMMAND
    )


def test_a_penalty_counts_in_the_season_of_the_match_before_it(club):
    take_in(club, THREE_YEARS, Target("archive"))
    years = [year(club, number, basis="score") for number in (2022, 2023, 2024)]
    add_penalty(club.events.get().entries.first(), COMMAND, reason="Late", score=3)
    assert [season_rows(each)[0][2] for each in years] == [10, 10, 7]
    for given, totals in (2023, [10, 7, 10]), (2020, [7, 10, 10]):
        Penalty.objects.update(given_at=datetime(given, 12, 1, tzinfo=UTC))
        outdate(club.events.all())
        assert [season_rows(each)[0][2] for each in years] == totals


def test_an_upgrade_dates_stored_penalties_from_the_log(club):
    entry = make_event(club, names=2).entries.first()
    times = [datetime(number, 6, 1, tzinfo=UTC) for number in (2022, 2023, 2024)]
    for at, points in zip(times, (0.1, 2, 0.1), strict=True):
        add_penalty(entry, COMMAND, reason="Late", points=points)
        club.log.filter(action="penalty_given", at__gt=times[-1]).update(at=at)
    migration = import_module("leagues.migrations.0004_past_target_and_penalty_time")
    migration.date_penalties(apps, SimpleNamespace(connection=connection))
    assert [each.given_at for each in Penalty.objects.all()] == times


def test_a_change_undone_before_it_is_published_leaves_no_trace(club, settings, monkeypatch):
    event = evening(club, "night", [[2, 1]])
    before = figures(club, public=True)
    settings.TASK_RUNNER = "embedded"
    monkeypatch.setattr(publishing, "PROVISIONAL_PAUSE", publishing.PROVISIONAL_PAUSE * 0)
    update_event(event, COMMAND, public=False)
    outdate(club.histories.all())
    outdate(club.seasons.all())
    tasks.run_outdated("history")
    update_event(event, COMMAND, public=True)
    tasks.run_outdated("standings")
    tasks.run_outdated("history")
    assert publishing.lag().outdated == 0
    assert figures(club, public=True) == before


def days_of(event):
    zone = event.club.zone
    played = event.scorecards.order_by("pk").values_list("played_at", flat=True)
    return [moment.astimezone(zone).date() for moment in played]


def test_a_corrected_date_gives_the_ratings_and_downloads_of_the_right_one(club):
    right = make_club("right")
    for each, day in (club, date(2024, 3, 1)), (right, date(2024, 1, 5)):
        evening(each, "first", [[9, 1], [5, 4]], date=day)
        evening(each, "second", [[1, 3]], date=date(2024, 2, 1))
    event = update_event(club.events.get(slug="first"), COMMAND, date=date(2024, 1, 5))
    assert [match.day.month for match in matches_of(club, "points")] == [1, 1, 2]
    assert figures(club) == figures(right)
    assert [round_.date for round_ in event.rounds.all()] == [date(2024, 1, 5)]


def test_a_night_moves_whole_past_midnight(club):
    event = evening(club, "night", [[2, 1], [2, 1]], date=date(2024, 3, 1))
    set_time_of_play(
        event.scorecards.last(), datetime(2024, 3, 2, 0, 30, tzinfo=club.zone), COMMAND
    )
    update_event(event, COMMAND, date=date(2024, 3, 2))
    assert days_of(event) == [date(2024, 3, 2), date(2024, 3, 3)]


def test_a_running_event_keeps_its_order_of_play(club):
    event = evening(club, "night", [[2, 1]], finish=False)
    hand_in(make_table(update_event(event, COMMAND, date=date(2024, 3, 1))), totals=[1, 2])
    assert days_of(event) == [date(2024, 3, 1)] * 2
    assert [match.outcome.scores for match in matches_of(club, "points")] == [(2, 1), (1, 2)]


def test_of_a_league_the_opening_day_moves_and_of_an_archive_nothing(club):
    league = make_event(club, format="round_robin", names=3, date=date(2024, 1, 8))
    draw(league)
    set_round_date(draw(league)[0].round, date(2024, 1, 15), COMMAND)
    update_event(league, COMMAND, date=date(2024, 1, 1))
    assert days_of(league) == [date(2024, 1, 1), date(2024, 1, 15)]
    take_in(club, THREE_YEARS, Target("archive"))
    archive = update_event(club.events.get(slug="archive"), COMMAND, date=date(2020, 1, 1))
    assert days_of(archive) == [date(number, 5, 1) for number in (2022, 2023, 2024)]


def test_a_weight_saved_meanwhile_stays(club):
    one, other = (make_event(club, slug=slug) for slug in "ab")
    season = year(club, 2024)
    as_opened = Season.objects.get(pk=season.pk)
    save_season(season, COMMAND, {one.pk: 2})
    save_season(as_opened, COMMAND, weight_changes={other.pk: 3})
    assert dict(season.weights.values_list("event", "weight")) == {one.pk: 2, other.pk: 3}
    save_season(as_opened, COMMAND, weight_changes={one.pk: None})
    assert season.weights.get().event == other
