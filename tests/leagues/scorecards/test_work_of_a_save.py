import pytest

from leagues.scorecards.services import editing, opening, scorekeeping
from tests.factories import add_deal, change, draw, hand_in, make_event


@pytest.fixture
def calls(monkeypatch):
    """Counts calls while letting them through."""
    counted = []

    def count(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, **k: counted.append(name) or real(*a, **k))

    count(opening, "read_sheet")
    count(editing, "consequences_of")
    return counted


def test_a_save_replays_once_and_looks_for_consequences_once(club, calls):
    event = make_event(club, format="knockout", names=4, options={"deals": 2})
    first, second = draw(event)
    assert add_deal(first, {"scores": [1, 0]}).sheet.outcome is None
    assert calls == ["read_sheet"]
    add_deal(first, {"scores": [1, 0]})
    hand_in(second, totals=[1, 0])
    (final,) = draw(event)
    for save in (
        lambda: scorekeeping.save_deal(first, 1, {"scores": [2, 0]}, change(first)),
        lambda: scorekeeping.void_match(first, change(first, confirm=True)),
    ):
        calls.clear()
        assert save().sheet.outcome
        assert sorted(calls) == ["consequences_of", "read_sheet"]
    final.refresh_from_db()
    assert final.state == "void"
