"""Playing a fixture. Each write names the fixture's version, and returns it as it now stands.

A fixture is given as its scorecard. Its score or a walkover goes through `save_result`, and
`reopen_match` takes that back. Its boards are in `line_ups`.
"""

from dataclasses import replace
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.errors import Conflict, Refusal
from games.messages import Message, Ref, say, term
from leagues.clubs.services import lock_club
from leagues.models import UNFINISHED, Club, Event, Fixture, Scorecard
from leagues.rounds.services.consequences import round_of
from leagues.rounds.services.fixtures import clash_on
from leagues.scorecards.services.boards import set_played_at
from leagues.scorecards.services.editing import Change, Edited, edit_scorecard
from leagues.scorecards.services.opening import OpenScorecard
from leagues.scorecards.services.scorekeeping import confirmed
from leagues.teams.services.squads import named_elsewhere
from leagues.teams.services.teams import venue_called
from scoring.fixtures.score import is_level_cup_tie

State = Scorecard.State
BEFORE_IT_WAS_DUE = term("That is before the day on which it was due. Is the year right?")


def fixtures_of(event: Event) -> QuerySet[Scorecard]:
    """Those that stand, by round. `open_scorecards` gives them with their boards."""
    standing = event.scorecards.filter(fixture__isnull=False, round__isnull=False)
    return standing.order_by("round__number", "table", "pk")


def overdue_fixtures(club: Club) -> QuerySet[Scorecard]:
    """Their day has passed, and no result counts yet. The oldest come first."""
    return Scorecard.objects.filter(
        event__club=club,
        event__finished_at=None,
        state__in=UNFINISHED,
        fixture__date__lt=timezone.localdate(timezone=club.zone),
    ).order_by("fixture__date", "event", "table")


def decide_fixture(fixture: Scorecard, winner: int, change: Change) -> OpenScorecard:
    """Say which entry goes on from a level fixture in a cup. The score stays, and is confirmed."""

    def edit(opened: OpenScorecard) -> Edited:
        named = Ref("entry", winner)
        if not is_level_cup_tie(opened.sheet):
            message = say("nothing_to_decide", "Only a level fixture in a cup needs a decision.")
            raise Conflict(message)
        if winner not in opened.entries:
            message = say("not_at_table", "%(entry)s is not at this table.", entry=named)
            raise Refusal(message, "winner")
        scorecard = opened.scorecard
        scorecard.result = (scorecard.result or {}) | {"winners": [opened.entries.index(winner)]}
        summary = say("fixture_decided", "%(entry)s goes on from a level fixture", entry=named)
        return replace(confirmed(opened), summary=summary)

    return edit_scorecard(fixture, change, ["decide", winner], edit)


def postpone_fixture(fixture: Scorecard, day: date | None, change: Change) -> OpenScorecard:
    """It shows as postponed until it has a result, with the new `day` or none."""

    def edit(opened: OpenScorecard) -> Edited:
        if opened.scorecard.has_outcome:
            raise Conflict(say("already_finished", "This match is already finished."))
        before, due = _place_of(opened.details), round_of(opened.scorecard).date
        opened.details.date, opened.details.postponed = day, True
        moved = replace(_moved(opened, before), summary=say("postponed", "Fixture postponed"))
        is_a_slip = day and day < due and isinstance(change.confirm, str)
        return replace(moved, warning=BEFORE_IT_WAS_DUE) if is_a_slip else moved

    return edit_scorecard(fixture, change, ["postpone", str(day)], edit)


def move_fixture(
    fixture: Scorecard, change: Change, *, day: date | None = None, venue: str | None = None
) -> OpenScorecard:
    """Give it another `day`, on which it is no longer shown as postponed, or another `venue`."""

    def edit(opened: OpenScorecard) -> Edited:
        details, before = opened.details, _place_of(opened.details)
        if day:
            details.date, details.postponed = day, False
        if venue is not None:
            details.venue = venue_called(opened.scorecard.event.club, venue, change.actor)
        return _moved(opened, before)

    with transaction.atomic():
        lock_club(fixture.event.club_id)
        return edit_scorecard(fixture, change, ["move", str(day), venue], edit)


def _moved(opened: OpenScorecard, before: dict[str, Any]) -> Edited:
    details = opened.details
    after = _place_of(details)
    edited = Edited(say("fixture_moved", "Fixture moved"), before, after, beside_the_score=True)
    if after != before:
        clash = clash_on(details.date, {details.pk: details.venue_id})
        edited = replace(edited, warning=clash or _player_clash(opened))
    if after["date"] == before["date"]:
        return edited
    return replace(edited, then=lambda: set_played_at(opened))


def _player_clash(opened: OpenScorecard) -> Message | None:
    """Someone on its boards may have changed teams since they were named."""
    event, day = opened.scorecard.event, opened.details.date
    for side, seat in enumerate(opened.seats):
        named = [player for board in opened.boards for player in board.players[side]]
        if clash := named_elsewhere(seat.entry.team_id, named, event, day):
            return clash
    return None


def _place_of(details: Fixture) -> dict[str, Any]:
    venue = details.venue.name if details.venue else ""
    return {"date": details.date and str(details.date), "venue": venue}
