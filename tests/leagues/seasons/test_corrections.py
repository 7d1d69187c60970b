"""Penalties, dates and changes that are taken back, as seasons and ratings see them."""

from datetime import UTC, date, datetime

from leagues import tasks
from leagues.core import publishing
from leagues.core.actors import COMMAND
from leagues.core.versions import outdate
from leagues.events.services.events import update_event
from leagues.models import Penalty, Season
from leagues.seasons.services.seasons import save_season
from leagues.standings.services.penalties import add_penalty
from leagues.transfer.services.imports.planning import Target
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
