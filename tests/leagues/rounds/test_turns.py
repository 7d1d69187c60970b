import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games.errors import Conflict
from leagues.core.actors import COMMAND
from leagues.rounds.services import rounds, turns
from scoring.formats.rotation import Rotation
from tests.factories import draw, make_event

DIRECTORS = 4


def test_draws_pressed_at_once_plan_once(club, monkeypatch):
    make_event(club, "snapszer", "rotation", 12, format_options={"rounds": 8})
    plans, plan, together = [], Rotation.draw, Barrier(DIRECTORS)
    monkeypatch.setattr(Rotation, "draw", lambda *args: plans.append(args) or plan(*args))

    def press(_):
        try:
            event = club.events.get()
            together.wait()
            return rounds.draw_round(event, 1, COMMAND).scorecards.count()
        except Conflict as conflict:
            return conflict.message.code
        finally:
            connection.close()

    with ThreadPoolExecutor(DIRECTORS) as pool:
        answers = sorted(pool.map(press, range(DIRECTORS)), key=str)
    assert answers == [3] + ["round_exists"] * (DIRECTORS - 1)
    assert len(plans) == 1


def test_another_process_cannot_take_a_turn_that_is_held(club, settings, tmp_path):
    settings.KIBITZ_HOME = tmp_path
    program = "import filelock, sys; filelock.FileLock(sys.argv[1], blocking=False).acquire()"
    with turns.turn_to_draw(make_event(club)):
        (path,) = (tmp_path / "locks").iterdir()
        other = subprocess.run([sys.executable, "-c", program, path], capture_output=True)
    assert b"Timeout" in other.stderr


def test_a_draw_that_hangs_does_not_hold_up_the_next_for_ever(club, monkeypatch):
    event = make_event(club, format="swiss", names=4)
    monkeypatch.setattr(turns, "LONGEST_WAIT_SECONDS", 0)
    with turns.turn_to_draw(event), ThreadPoolExecutor(1) as other:
        tables = other.submit(draw, event).result()
        other.submit(lambda: connection.close())
    assert len(tables) == 2


def test_a_home_folder_that_takes_no_lock_does_not_stop_a_draw(club, settings, tmp_path):
    settings.KIBITZ_HOME = tmp_path
    (tmp_path / "locks").touch()
    assert len(draw(make_event(club, format="swiss", names=4))) == 2
