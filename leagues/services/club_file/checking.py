"""Whether what a club file brought in makes sense, asked before it is committed."""

from collections.abc import Callable, Iterator
from functools import partial

from games.messages import from_json
from games.rules import resolve_rules
from leagues.models import Club, Event
from leagues.services.events import make_stage
from leagues.services.records import load_event
from leagues.services.standings import figures
from leagues.wording import words

SHAPE_ERRORS = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


def checks(club: Club) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each with the name of what it checks."""
    for event in club.events.all():
        yield f"events “{event.slug}”", partial(_replay, event)


def _replay(event: Event) -> None:
    resolve_rules(event.game, event.preset, event.options)
    for stage in event.stages.all():
        make_stage(event, stage.number, stage.format, stage.format_options, stage.ranking)
    record = load_event(event)
    figures(record)
    for round_ in record.rounds:
        words(from_json(round_.warnings))
