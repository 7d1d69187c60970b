"""What a player decides for their own entry: coming to a round, challenging, and cancelling."""

from django.core.exceptions import PermissionDenied

from games.errors import Conflict
from games.messages import say
from leagues.core.records import EventRecord, load_event
from leagues.core.versions import changing
from leagues.events.services.entries import update_entry
from leagues.models import Entry, Event, Player, Scorecard
from leagues.rounds.services import rounds
from leagues.sign_up.services import sign_ups
from scoring.formats.base import Format


def own_entry(event: Event, player: Player) -> Entry:
    entry = event.entries.filter(players=player, withdrawn_in=None).first()
    if entry is None:
        raise PermissionDenied
    return entry


def asks_who_comes(event: Event, format_: Format) -> bool:
    """Not where losers go out, since staying at home would be the safest way to win."""
    return format_.has_draw and format_.allows_resting and not (format_.eliminates or event.fixture)


def round_to_answer_for(record: EventRecord, entry: int) -> int | None:
    stage = record.current
    if record.is_over or stage.is_over or not stage.has(entry):
        return None
    format_ = stage.format
    is_asked = asks_who_comes(record.event, format_) and format_.has_another_round(stage.plain)
    return rounds.next_round_number(record) if is_asked else None


def answer(event: Event, player: Player, coming: bool, number: int | None = None) -> Entry:
    """Whoever is not coming is excused. A round's `number` keeps a late answer off the next one."""
    with changing(event):
        entry = own_entry(event, player)
        asked = round_to_answer_for(load_event(event), entry.pk)
        if asked is None:
            raise Conflict(say("nothing_to_answer", "There is no round to answer for."))
        if number not in (None, asked):
            message = say("round_exists", "Round %(number)s has already been drawn.", number=number)
            raise Conflict(message, "round")
        return update_entry(entry, player, coming=coming, resting=not coming)


def challenge(event: Event, player: Player, defender: int) -> Scorecard:
    with changing(event):
        if not event.stages.get(number=1).kind.takes_challenges:
            raise Conflict(say("no_challenges", "This event is not a ladder."))
        sides = [own_entry(event, player).pk, defender]
        return rounds.add_table(event, sides, player, field="defender")


def cancel_sign_up(event: Event, player: Player) -> None:
    """With none left, as after a second tap, there is nothing to do."""
    if own := player.sign_ups.filter(event=event).last():
        sign_ups.cancel(own, player)
