"""Changing how a team event's fixtures are played and scored."""

from typing import Any

from games.errors import Conflict
from games.messages import say
from leagues.core.records import load_tables
from leagues.models import Event
from scoring.fixtures.rules import resolve_fixture, stored_fixture


def changed_fixture(event: Event, given: object) -> dict[str, Any] | None:
    """The setting with `given` laid over it. Nothing may change who has won a fixture."""
    if (given is None) != (event.fixture is None):
        message = say(
            "team_event_for_good",
            "Whether an event is for teams is settled when it is made. Make a new event.",
        )
        raise Conflict(message, "fixture")
    if given is None:
        return None
    rules = event.rules
    setting = resolve_fixture(event.fixture | given if isinstance(given, dict) else given, rules)
    old, new = event.fixture_rules, stored_fixture(setting)
    if new.boards != old.boards and event.rounds.exists():
        message = say("boards_are_drawn", "To change the boards, first undo the rounds.")
        raise Conflict(message, "boards")
    is_alike = (new.counts, new.board_by_default(rules)) == (
        old.counts,
        old.board_by_default(rules),
    )
    if not is_alike and any(each.has_begun for each in load_tables(event)):
        message = say(
            "boards_have_counted", "What a board is worth cannot change once there are results."
        )
        raise Conflict(message, "default_score" if new.counts == old.counts else "counts")
    return setting
