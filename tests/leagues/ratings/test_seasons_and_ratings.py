import csv
import io
from datetime import UTC, date, datetime
from decimal import Decimal
from unittest.mock import patch

import pytest
from django.core.management import call_command

from games.errors import Refusal
from games.registry import GAMES
from leagues.core.actors import COMMAND
from leagues.core.audience import Audience
from leagues.events.services import events
from leagues.models import Substitute
from leagues.models.history import ALL_TIME, Season
from leagues.players.services import players
from leagues.ratings.display.published import careers_of, game_ratings
from leagues.scorecards.services import scorekeeping
from leagues.seasons.display.published import season_standings
from leagues.seasons.services.seasons import save_season
from tests.factories import hand_in, make_club, make_event, make_table, standings_rows
from tests.leagues.ratings.past import evening, figures, ratings, season_rows


def new_season(club, weights=None, **fields):
    return save_season(Season(club=club, name="Winter", slug="winter", **fields), COMMAND, weights)


def test_correcting_a_year_old_result_gives_what_entering_it_right_would_have(club):
    careful = make_club("careful")
    evening(careful, "old", [[1, 9, 4], [5, 2, 3]], date=date(2023, 1, 5))
    evening(careful, "new", [[7, 1, 3], [2, 8, 3]], date=date(2024, 1, 5))
    evening(club, "new", [[7, 1, 3], [2, 8, 3]], date=date(2024, 1, 5))
    old = evening(club, "old", [[9, 1, 4], [5, 2, 3]], date=date(2023, 1, 5))
    assert figures(club) != figures(careful)
    hand_in(old.scorecards.first(), totals=[1, 9, 4])
    assert figures(club) == figures(careful)
    assert len(ratings(club).rows) == 3
    right = standings_rows(careful.events.get(slug="old"))
    assert [row["metrics"] for row in standings_rows(old)] == [row["metrics"] for row in right]


def test_a_vienna_season_ends_at_midnight_in_vienna(transactional_db):
    club = make_club(time_zone="Europe/Vienna")
    season = new_season(club, starts=date(2024, 1, 1), ends=date(2024, 1, 31))
    for slug, hour, totals in [("late", 22, [2, 1]), ("too-late", 23, [1, 2])]:
        with patch(
            "django.utils.timezone.now", return_value=datetime(2024, 1, 31, hour, 30, tzinfo=UTC)
        ):
            evening(club, slug, [totals])
    assert season_rows(season) == [(1, "Ann", 100), (2, "Bea", 50)]


def test_free_play_over_years_gives_a_season_only_the_matches_within_its_dates(transactional_db):
    club = make_club(time_zone="Europe/Vienna")
    season = new_season(club, starts=date(2024, 1, 1), ends=date(2024, 1, 31), basis="score")
    event = evening(club, "archive", [[1, 0], [20, 0], [300, 0]], finish=False)
    times = [(2022, 5, 1, 12), (2024, 1, 31, 22, 30), (2024, 1, 31, 23, 30)]
    for card, time in zip(event.scorecards.all(), times, strict=True):
        scorekeeping.set_time_of_play(card, datetime(*time, tzinfo=UTC), COMMAND)
    assert season_rows(season) == [(1, "Ann", 20), (2, "Bea", 0)]


def test_an_event_counts_for_the_season_only_while_it_is_finished(club):
    event = evening(club, "night", [[2, 1]], finish=False)
    season = club.seasons.get(slug=ALL_TIME)
    assert season_rows(season) == []
    events.finish_event(event, COMMAND)
    assert season_rows(season) == [(1, "Ann", 100), (2, "Bea", 50)]
    events.reopen_event(event, COMMAND)
    assert season_rows(season) == []


def test_weights_choose_double_and_leave_out_events(club):
    days = [date(2020, 1, 1), date(2024, 1, 1), date(2024, 2, 1)]
    old, _, left_out = (evening(club, f"e{n}", [[2, 1]], date=day) for n, day in enumerate(days))
    season = new_season(club, {old.pk: Decimal(2), left_out.pk: Decimal(0)}, starts=days[1])
    assert season_rows(season)[0] == (1, "Ann", 300)
    season.chosen_only = True
    assert season_rows(save_season(season, COMMAND))[0] == (1, "Ann", 200)


def test_a_season_of_other_games_stays_empty_and_another_clubs_event_cannot_be_chosen(club):
    evening(club, "night", [[2, 1]])
    foreign = make_event(make_club("other"))
    with pytest.raises(Refusal, match="no such event"):
        new_season(club, {foreign.pk: Decimal(1)})
    assert season_rows(new_season(club, games=["snerts"])) == []


def test_someone_who_entered_and_never_played_earns_nothing(club):
    event = make_event(club, names=["Ann", "Bea", "Cy"])
    hand_in(make_table(event, [0, 1]), totals=[2, 1])
    events.finish_event(event, COMMAND)
    assert [name for _, name, _ in season_rows(club.seasons.get())] == ["Ann", "Bea"]


def test_a_category_ranks_the_same_results_among_its_members(club):
    evening(club, "night", [[4, 3, 2, 1]])
    for player in club.players.filter(name__in=["Bea", "Dee"]):
        player.categories = ["Juniors"]
        players.save_player(player, COMMAND)
    assert season_rows(club.seasons.get(), category="juniors") == [(1, "Bea", 75), (2, "Dee", 25)]


def test_private_events_leave_no_trace_in_public_figures(club):
    only_public = make_club("open")
    for each in (club, only_public):
        evening(each, "open", [[2, 1], [5, 0]])
    evening(club, "secret", [[0, 9, 4]], public=False)
    assert figures(club, public=True) == figures(only_public, public=True)
    assert ratings(club).matches == 3


def test_making_an_event_private_withholds_its_figures_before_any_task_has_run(club, settings):
    event = evening(club, "night", [[2, 1]])
    settings.TASK_RUNNER = "embedded"
    events.update_event(event, COMMAND, public=False)
    audience = Audience(club, public=True)
    assert season_standings(audience, club.seasons.get()).rows == []
    assert game_ratings(audience, GAMES["points"]).rows == []
    assert careers_of(audience, club.players.first()) == []


def test_the_rating_goes_to_the_substitute_and_the_season_points_to_the_entry(club):
    event = make_event(club, names=["Ann", "Bea"])
    card = make_table(event)
    stand_in = players.add_player(club, "Cy", COMMAND)
    ann = club.players.get(name="Ann")
    Substitute.objects.create(seat=card.seats.first(), replaces=ann, player=stand_in)
    hand_in(card, totals=[2, 1])
    events.finish_event(event, COMMAND)
    assert {row["name"] for row in ratings(club).rows} == {"Bea", "Cy"}
    assert season_rows(club.seasons.get())[0] == (1, "Ann", 100)


def test_careers_and_records_add_up_the_matches(club):
    evening(club, "night", [[9, 1, 2], [5, 4, 4], [3, 3, 8]])
    [career] = careers_of(Audience(club, public=True), club.players.get(name="Ann"))
    assert (career["matches"], career["wins"], career["events"][0]["rank"]) == (3, 2, 1)
    met = {row["name"]: (row["ahead"], row["level"], row["behind"]) for row in career["meetings"]}
    assert met == {"Bea": (2, 1, 0), "Cy": (2, 0, 1)}
    best = {kind: holders[0]["value"] for kind, holders in ratings(club).records.items()}
    assert best == {"matches": 3, "wins": 2, "streak": 2, "score": 9, "margin": 7, "titles": 1}


def test_the_command_prints_every_pair_of_a_private_event_in_order_of_play(club):
    evening(club, "second", [[1, 1]], date=date(2024, 2, 1))
    evening(club, "first", [[3, 1, 5]], date=date(2024, 1, 1), public=False)
    output = io.StringIO()
    call_command("ratings", "club", "--game=points", "--predictions", stdout=output)
    header, *rows = csv.reader(io.StringIO(output.getvalue()))
    assert header == ["scorecard", "player_a", "player_b", "probability", "outcome"]
    assert [(a, b, outcome) for _, a, b, _, outcome in rows] == [
        ("Ann", "Bea", "1"),
        ("Ann", "Cy", "0"),
        ("Bea", "Cy", "0"),
        ("Ann", "Bea", "0.5"),
    ]
    assert float(rows[0][3]) == 0.5 < float(rows[3][3])


def test_the_command_says_when_the_order_may_be_luck(club):
    evening(club, "night", [[3, 1]])
    output, notices = io.StringIO(), io.StringIO()
    call_command("ratings", "club", "--game=points", stdout=output, stderr=notices)
    assert output.getvalue().splitlines()[1].split()[:2] == ["-", "Ann"]
    assert "cannot tell" in notices.getvalue()
