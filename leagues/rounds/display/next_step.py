"""What the director is offered next."""

from typing import Any

from games.messages import Ref
from leagues.core.records import EventRecord
from leagues.models import UNFINISHED, Event, SignUp
from leagues.rounds.services import rounds
from leagues.rounds.services.cautions import cautions_for_draw, question_before_draw
from leagues.rounds.services.tables import day_of_next_round
from scoring.formats.base import Format


def expects_absences(event: Event, format_: Format) -> bool:
    return format_.expects_absences and not event.fixture


def next_step(record: EventRecord) -> dict[str, Any] | None:
    if record.is_over:
        return None
    current, stage, cautions = record.current, record.coming, cautions_for_draw(record)
    rules, options = stage.plain.rules, stage.plain.options
    number = rounds.next_round_number(record)
    return {
        "stage": stage,
        "number": number,
        "day": record.event.fixture and day_of_next_round(record.event),
        "title": stage.format.round_titles(stage.plain).get(number),
        "plan": []
        if stage.rounds
        else stage.format.describe(rules, options, record.places_in_coming),
        "still_out": sum(table.state in UNFINISHED for table in record.tables),
        "waits": current.format.waits_for_results(current.plain),
        "resting": [Ref("entry", each.id) for each in current.plain.active if each.resting],
        "expects_absences": expects_absences(record.event, stage.format),
        "pending": record.event.sign_ups.filter(state=SignUp.State.PENDING).count(),
        "cautions": {each.code: each for each in cautions},
        "confirmation": question_before_draw(cautions).fingerprint if cautions else "",
        "may_close": stage is current and current.rounds and current is not record.stages[-1],
    }
