"""What a director should know before a draw. The round then keeps it among its warnings."""

from games.messages import Message, say, say_count, term, to_json
from leagues.core.confirming import NeedsConfirmation
from leagues.core.records import EventRecord
from scoring.standings.ties import is_level_at_the_cut

CAUTIONS = ("not_checked_in", "level_at_the_cut")


def cautions_for_draw(record: EventRecord, *, by_hand: bool = False) -> list[Message]:
    current, found = record.current, []
    playing = [record.entries[each.id] for each in current.plain.active]
    missing = sum(not entry.checked_in for entry in playing)
    # Only before round 1, and only if some have checked in. A hand draw lists absentees itself.
    if not (record.rounds or by_hand) and 0 < missing < len(playing):
        found.append(
            say_count(
                "not_checked_in",
                "%(count)s entry has not checked in, and is drawn all the same.",
                "%(count)s entries have not checked in, and are drawn all the same.",
                missing,
            )
        )
    coming = record.coming
    if coming is not current and is_level_at_the_cut(current.plain, record.places_in_coming):
        found.append(
            say(
                "level_at_the_cut",
                "Entries are level for the last place in this stage, so a lot decides.",
            )
        )
    return found


def question_before_draw(cautions: list[Message]) -> NeedsConfirmation:
    note = say("needs_confirmation", "%(reason)s", reason=cautions[0])
    return NeedsConfirmation(
        [], question=term("Draw all the same?"), note=note, basis=to_json(cautions)
    )
