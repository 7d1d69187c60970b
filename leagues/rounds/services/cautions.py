"""What staff should know before a draw or a seating. A round keeps it among its warnings."""

from collections.abc import Sequence

from games.messages import Message, Ref, say, say_count, term, to_json
from leagues.core.confirming import NeedsConfirmation
from leagues.core.records import EventRecord
from leagues.models import Scorecard, Seat
from scoring.standings.ties import is_level_at_the_cut

CAUTIONS = ("not_checked_in", "level_at_the_cut")


def cautions_for_draw(record: EventRecord, *, by_hand: bool = False) -> list[Message]:
    current, found = record.current, []
    playing = [record.entries[each.id] for each in current.plain.active]
    missing = sum(not entry.checked_in for entry in playing)
    # Only before round 1, and only if some have checked in. A hand draw or a turnout says itself
    # who is away.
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
    return _question(term("Draw all the same?"), cautions)


def still_playing_elsewhere(scorecard: Scorecard, entries: Sequence[int]) -> Message | None:
    """Names those of `entries` who sit at another table of the event that has no result yet."""
    seats = Seat.objects.filter(entry__in=entries, gone=False).exclude(scorecard=scorecard)
    playing = seats.filter(scorecard__state=Scorecard.State.PLAYING, scorecard__part_of=None)
    playing = playing.order_by("pk")
    places = [
        say("entry_at_table", "%(entry)s (table %(table)s)", entry=Ref("entry", entry), table=table)
        for entry, table in dict(playing.values_list("entry", "scorecard__table")).items()
    ]
    if not places:
        return None
    return say("still_playing", "Still at another open table: %(entries)s.", entries=places)


def question_before_seating(busy: Message) -> NeedsConfirmation:
    return _question(term("Seat them all the same?"), [busy])


def _question(question: Message, cautions: list[Message]) -> NeedsConfirmation:
    note = say("needs_confirmation", "%(reason)s", reason=cautions[0])
    return NeedsConfirmation([], question=question, note=note, basis=to_json(cautions))
