from leagues import tasks
from leagues.hosting import runner
from tests.factories import add_deal, hand_in, make_event, make_table


def test_seasons_and_ratings_wait_for_a_lull_but_not_for_ever(club, settings, monkeypatch):
    event, pauses = make_event(club, names=2), []
    monkeypatch.setattr(runner.time, "sleep", pauses.append)
    settings.TASK_RUNNER = "embedded"
    for is_busy in (False, True):
        hand_in(make_table(event), totals=[9, 2])
        tasks.run_outdated("standings")
        if is_busy:
            add_deal(make_table(event), {"scores": [1, 2]})
        assert tasks.has_work("history")
        runner.history_in_a_lull()
        assert not tasks.has_work("history")
        assert len(pauses) == is_busy * runner.MOST_POLLS_FOR_A_LULL
