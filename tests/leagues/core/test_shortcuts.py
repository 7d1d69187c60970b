"""Publishing builds on what it stored. That must equal a rebuild, and must really spare work."""

import json
from datetime import UTC, date, datetime
from random import Random
from unittest.mock import patch

import pytest
from django.db import transaction
from django.db.models import F

from leagues import tasks
from leagues.core import publishing, records, results
from leagues.core.actors import COMMAND
from leagues.core.audience import Audience
from leagues.core.versions import outdate
from leagues.events.services import entries
from leagues.models import Event, Snapshot
from leagues.models.history import ALL_TIME, GameHistory, RatingList, Season, SeasonTable
from leagues.players.services.merging import merge_players
from leagues.players.services.players import add_player
from leagues.ratings.display.published import careers_of, game_ratings, rated_games
from leagues.ratings.services import ratings
from leagues.rounds.services import clock
from leagues.scorecards.services import scorekeeping
from leagues.standings.services import standings
from leagues.transfer.services.imports.planning import Target
from scoring.ranking.ledger import Ledger
from scoring.skill import Filters
from tests.factories import add_deal, hand_in, make_event, make_table, standings_rows
from tests.leagues.core.life import PLANS, Life
from tests.leagues.ratings.past import evening, figures
from tests.leagues.transfer.importing import take_in

TEN_DAYS = "Date,Ann,Bea\n" + "".join(f"2024-01-{day:02},{day},4\n" for day in range(1, 11))


def tables_of(slug):
    tables = SeasonTable.objects.filter(season__slug=slug).order_by("public")
    return list(tables.values_list("figures", flat=True))


def published(club):
    found = {season.slug: tables_of(season.slug) for season in club.seasons.all()}
    for audience in Audience(club, public=True), Audience(club, public=False):
        rated = [game_ratings(audience, game) for game in rated_games(audience)]
        found[audience.public] = rated, [careers_of(audience, p) for p in club.players.all()]
    return found


def rebuilt(club):
    """From the facts alone, with no checkpoint part of the way. Nothing of it is kept."""
    with transaction.atomic(), patch.object(ratings, "_settled", len):
        Snapshot.objects.update(version=0)
        for model in GameHistory, Season:
            model.objects.update(version=F("version") + 1, published_release="another")
        tasks.run_outdated("history")
        assert publishing.lag().outdated == 0
        found = published(club)
        transaction.set_rollback(True)
    return found


def live_through(club, seed, monkeypatch, settings, checks):
    random = Random(seed)
    monkeypatch.setattr(ratings, "STEP", random.choice([1, 3, 250]))
    settings.TASK_RUNNER = "embedded"
    life, happened = Life(club, random, PLANS[seed % len(PLANS)]), []
    script = life.script()
    for number, name in enumerate(script, 1):
        happened += [name] if life.step(name) else []
        is_checked = random.random() < checks or number == len(script)
        if is_checked or random.random() < 0.7:  # Otherwise changes come in a burst.
            tasks.run_outdated("standings")
            for event in Event.objects.select_related("snapshot", "club"):
                whole = json.loads(json.dumps(standings.figures(records.load_event(event))))
                data = event.snapshot.data
                stages = data["stages"] or dict.fromkeys(whole["stages"], data["overall"])
                assert data | {"stages": stages} == whole, happened
        if is_checked:
            tasks.run_outdated("history")
            assert publishing.lag().outdated == 0
            assert published(club) == rebuilt(club), happened
            # A season with dates always ranks free play anew, while the all-time table may not.
            assert tables_of(ALL_TIME) in (tables_of("ever"), []), happened
    assert len(set(happened)) > 12


@pytest.mark.parametrize("seed", range(2))
def test_whatever_happens_the_figures_are_those_of_a_rebuild(club, seed, monkeypatch, settings):
    live_through(club, seed, monkeypatch, settings, checks=0.1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2, 8))
def test_and_so_after_every_step_in_every_format(club, seed, monkeypatch, settings):
    live_through(club, seed, monkeypatch, settings, checks=1)


@pytest.fixture
def work(monkeypatch):
    """Gives what an action cost: scorecards that publishing replayed, rankings, rated matches."""
    counts = {}

    def count(owner, name, kind):
        original = getattr(owner, name)

        def counted(*args, **kwargs):
            counts[kind] = counts.get(kind, 0) + 1
            return original(*args, **kwargs)

        monkeypatch.setattr(owner, name, counted)

    count(records, "read_sheet", "replayed")
    count(Ledger, "__init__", "ranked")
    count(Filters, "play", "rated")

    def work(action, *args, **kwargs):
        counts.clear()
        action(*args, **kwargs)
        return dict(counts)

    return work


@pytest.fixture
def league(club):
    """Free play with a result on each of ten days."""
    event = make_event(club, names=["Ann", "Bea"], date=date(2024, 1, 10), options={"deals": 3})
    take_in(club, TEN_DAYS, Target(event.slug))
    return event


def test_a_deal_a_clock_and_a_payment_replay_only_the_open_table(league, work):
    table = make_table(league)
    assert work(add_deal, table, {"scores": [5, 1]}) == {"replayed": 1}
    assert work(clock.start_clock, table.round, 5, COMMAND) == {"replayed": 1}
    paying = work(entries.update_entry, league.entries.first(), COMMAND, paid=True)
    assert paying == {"replayed": 1}
    assert Snapshot.objects.get().data["live"][0]["totals"] == [5, 1]


def test_a_result_ranks_once_and_rates_only_the_last_evening_in_any_order(league, work):
    first, second = make_table(league), make_table(league)
    # The standings replay the result and any open table; the ratings, the evening's matches.
    assert work(hand_in, second, totals=[2, 1]) == {"replayed": 2 + 2, "ranked": 1, "rated": 2}
    assert work(hand_in, first, totals=[2, 1]) == {"replayed": 1 + 3, "ranked": 1, "rated": 3}
    assert work(hand_in, second, totals=[1, 2])["rated"] == 3


def test_a_later_day_moves_the_checkpoint_on(club, league, work):
    def rated(day):
        return work(take_in, club, f"Date,Ann,Bea\n2024-02-{day},1,0", Target(league.slug))["rated"]

    assert [rated(day) for day in (10, 11, 12)] == [2, 2, 2]
    assert published(club) == rebuilt(club)


def test_a_very_long_evening_is_not_rated_whole(club, work, monkeypatch):
    monkeypatch.setattr(ratings, "STEP", 2)
    event = evening(club, "long", [[number, 3] for number in range(8)], finish=False)
    assert work(hand_in, make_table(event), totals=[2, 1])["rated"] == 3


def test_an_old_correction_or_a_back_dated_match_rates_everything_again(league, work):
    oldest, *_, newest = league.scorecards.order_by("pk")
    assert work(hand_in, oldest, totals=[9, 0])["rated"] == 10
    long_ago = datetime(2020, 1, 1, tzinfo=UTC)
    assert work(scorekeeping.set_time_of_play, newest, long_ago, COMMAND)["rated"] == 10


def test_a_merge_is_seen_though_it_raises_no_scorecards_version(club, league):
    take_in(club, "Date,Cy,Bea\n2024-02-01,1,0", Target(league.slug))
    merge_players(club.players.get(name="Cy"), club.players.get(name="Ann"), COMMAND)
    assert {row[0]: row[3] for row in figures(club)[0]} == {"Bea": 11, "Cy": 11}
    assert [row["played"] for row in standings_rows(league)] == [11, 11]
    assert published(club) == rebuilt(club)


def test_other_rules_are_seen_though_no_scorecard_changed(club, league):
    assert standings_rows(league)[0]["name"] == "Ann"
    club.events.update(options=league.options | {"lowest_wins": True})
    outdate(club.events.all())
    assert standings_rows(league)[0]["name"] == "Bea"
    assert published(club) == rebuilt(club)


def test_seating_a_newcomer_widens_the_seasons_field(club, league):
    entries.add_entry(league, [add_player(club, "Cy", COMMAND).pk], COMMAND)
    assert figures(club)[1][1] == (2, "Bea", 50)
    make_table(league)
    assert figures(club)[1][1] == (2, "Bea", 66.6667)


def test_a_season_takes_finished_events_as_they_were_published(club, work):
    for slug in "ab":
        evening(club, slug, [[2, 1]])
    assert work(outdate, club.seasons.all()) == {}
    assert figures(club)[1] == [(1, "Ann", 200), (2, "Bea", 100)]


def test_finishes_of_many_events_are_read_in_batches_and_in_order(
    club, monkeypatch, django_assert_num_queries
):
    for slug, size in zip("abc", (4, 2, 3), strict=True):
        evening(club, slug, [list(range(size, 0, -1))])
    events = list(club.events.order_by("-slug"))
    monkeypatch.setattr(results, "MOST_IN_A_QUERY", 2)
    with django_assert_num_queries(2):
        assert [len(rows) for rows in results.published_finishes(events)] == [3, 2, 4]


def test_an_import_of_many_events_rates_once(club, work):
    cost = work(take_in, club, TEN_DAYS, Target("day", split="day"))
    assert (club.events.count(), cost["ranked"], cost["rated"]) == (10, 10, 10)
    assert publishing.lag().outdated == 0


@pytest.mark.parametrize(
    "since", [{"published_release": "older"}, {"published_version": F("version") + 1}]
)
def test_nothing_is_built_on_after_a_new_release_or_a_restore(league, work, since):
    for model in Event, GameHistory:
        model.objects.update(version=F("version") + 2, **since)
    assert work(tasks.run_outdated, "standings") == {"replayed": 10, "ranked": 1}
    assert work(tasks.run_outdated, "history") == {"replayed": 10, "rated": 10}


def test_a_career_shows_the_finishes_of_an_event_that_awaits_republishing(club):
    evening(club, "a", [[2, 1]])
    before = published(club)
    assert before[True][1][0][0]["events"]
    Snapshot.objects.update(finishes="")  # As the upgrade from release 1.0 leaves it.
    assert published(club) == before


def test_a_damaged_checkpoint_is_replaced(club, league, work):
    RatingList.objects.update(checkpoint=b"damaged")
    assert work(hand_in, make_table(league), totals=[2, 1])["rated"] == 11
    assert published(club) == rebuilt(club)


def test_a_task_that_was_overtaken_does_not_add_to_the_other_ones_careers(club, league, settings):
    settings.TASK_RUNNER = "embedded"
    history = GameHistory.objects.get()
    take_in(club, "Date,Ann,Bea\n2024-02-01,1,0", Target(league.slug))
    tasks.run_outdated("standings")
    history.refresh_from_db()
    early = history, ratings._compute(history)
    outdate(club.histories.all())

    def compute_and_be_overtaken(row):
        late = ratings._compute(row)
        if row.published_version == history.published_version:
            transaction.on_commit(overtake)
        return late

    def overtake():
        with transaction.atomic():
            club.histories.update(published_version=history.version)
            ratings._store(*early)

    assert publishing.publish(GameHistory, history.pk, compute_and_be_overtaken, ratings._store)
    tasks.run_outdated("history")
    assert published(club) == rebuilt(club)
