"""Taking an event's matches along when its date is corrected."""

from datetime import date, timedelta

from leagues.core.inserting import MOST_IN_A_QUERY
from leagues.core.records import is_over
from leagues.models import Event, Round, Scorecard
from leagues.rounds.services.tables import day_of_play, time_of_play

ONE_DAY = timedelta(days=1)


def move_play(event: Event, old: date) -> None:
    """Call with the event locked, and its new date set.

    One night moves whole, past midnight too. Of a league only the opening day moves, and free
    play that goes on for days keeps the dates of its matches, as it does in seasons.
    """
    if event.fixture:
        return  # Fixtures have dates of their own.
    if event.stages.get(number=1).kind.takes_challenges:
        return  # A ladder's times of play decide its order.
    zone, rounds = event.club.zone, list(event.rounds.only("date", "event"))
    scorecards = list(event.scorecards.exclude(round=None).only("played_at", "event"))
    days = {each.played_at.astimezone(zone).date() for each in scorecards} or {old}
    if min(days) >= old and max(days) - old <= ONE_DAY:
        first, last = min(days), max(days)
    elif max(days) - min(days) <= ONE_DAY or event.stages.get(number=1).kind.has_draw:
        first = last = old
    else:
        return
    for round_ in rounds:
        if old <= round_.date <= last:
            round_.date = event.date + max(round_.date - first, timedelta(0))
    Round.objects.bulk_update(rounds, ["date"], batch_size=MOST_IN_A_QUERY)
    # Tables still to be opened must come after these in the order of play.
    next_table = None if is_over(event) else time_of_play(event, day_of_play(event))
    moved = [each for each in scorecards if first <= each.played_at.astimezone(zone).date() <= last]
    for scorecard in moved:
        moment = scorecard.played_at.astimezone(zone) + (event.date - first)
        scorecard.played_at = min(moment, next_table or moment)
    Scorecard.objects.bulk_update(moved, ["played_at"], batch_size=MOST_IN_A_QUERY)
