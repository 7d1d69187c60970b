import pytest

from games.registry import GAMES
from leagues.demo.club import load_demo
from leagues.models import Club, Deal, Event
from tests.factories import standings_rows


@pytest.mark.slow
def test_the_demo_shows_every_game_at_every_stage_of_play_and_loads_only_once(transactional_db):
    club = load_demo()
    assert "made up" in club.name
    finished = club.events.filter(published_as_over=True)
    assert set(finished.values_list("game", flat=True)) == set(GAMES)
    assert len(set(finished.values_list("stages__format", flat=True))) >= 5
    assert all(standings_rows(event)[0]["played"] for event in finished)
    assert club.events.filter(scorecards__state="playing").exists()
    assert club.events.filter(rounds=None).exists()
    assert club.seasons.get(slug="snapszer-league").counted
    league = club.events.filter(division__level__in=[1, 2])
    assert [standings_rows(event)[0]["played"] > 0 for event in league] == [True, True]
    counts = [model.objects.count() for model in (Club, Event, Deal)]
    assert load_demo() == club
    assert [model.objects.count() for model in (Club, Event, Deal)] == counts
