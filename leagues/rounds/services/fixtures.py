"""Keeping a fixture's boards, date and venue in step with the draw. Call with the event locked."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.messages import Message, Ref, say
from leagues.core.confirming import Voided
from leagues.core.inserting import insert_into_event, insert_rows, prepared
from leagues.models import Entry, Event, Fixture, Scorecard, Seat, Substitute, Team
from scoring.formats.registry import FORMATS

State = Scorecard.State


def furnish_fixtures(event: Event, ids: Sequence[int]) -> None:
    """New scorecards of a team event get their boards, their day and the home team's venue."""
    home = Seat.objects.filter(scorecard__event=event, scorecard__gte=min(ids), side=0)
    rows = home.values_list("scorecard", "scorecard__played_at", "entry__team__venue")
    zone = event.club.zone
    Fixture.objects.bulk_create(
        Fixture(scorecard_id=pk, date=moment.astimezone(zone).date(), venue_id=venue)
        for pk, moment, venue in rows
    )
    new = event.scorecards.filter(pk__gte=min(ids))
    store_boards(event, new, range(1, len(event.fixture_rules.boards) + 1))


def store_boards(event: Event, fixtures: QuerySet[Scorecard], numbers: Sequence[int]) -> list[int]:
    """Boards share their fixture's table number, so that either leads the desk to the fixture."""
    seats = Seat.objects.filter(scorecard__in=fixtures.values("pk"))
    entry_at = {(pk, side): e for pk, side, e in seats.values_list("scorecard", "side", "entry")}
    rows = [
        (pk, number, round_, table, stored_moment)
        for pk, round_, table, moment in fixtures.order_by("pk").values_list(
            "pk", "round", "table", "played_at"
        )
        for stored_moment in [prepared(Scorecard, "played_at", moment)]
        for number in numbers
    ]
    names = ("part_of", "board", "round", "table", "played_at")
    ids = insert_into_event(Scorecard, event.pk, names, rows, state=State.UNPLAYED.value)
    insert_rows(
        Seat,
        ("scorecard", "side", "entry"),
        (
            (pk, side, entry_at[row[0], side])
            for pk, row in zip(ids, rows, strict=True)
            for side in (0, 1)
        ),
    )
    return ids


def with_boards(ids: Iterable[int]) -> QuerySet[Scorecard]:
    """These scorecards, and the standing boards of those that are fixtures."""
    ids = list(ids)
    return Scorecard.objects.filter(Q(pk__in=ids) | Q(part_of__in=ids, round__isnull=False))


def follow_new_teams(event: Event, ids: Sequence[int]) -> None:
    """After other entries were seated at these scorecards, where nothing has been played."""
    if not event.fixture:
        return
    for seat in Seat.objects.filter(scorecard__fixture__in=ids).select_related("entry__team"):
        on_boards = Seat.objects.filter(
            scorecard__part_of=seat.scorecard_id, scorecard__round__isnull=False, side=seat.side
        ).exclude(entry=seat.entry_id)
        Substitute.objects.filter(seat__in=on_boards).delete()
        on_boards.update(entry=seat.entry_id)
        if seat.side == 0 and seat.entry.team:
            Fixture.objects.filter(pk=seat.scorecard_id).update(venue=seat.entry.team.venue_id)
    boards = Scorecard.objects.filter(part_of__in=ids, round__isnull=False)
    boards.update(state=State.UNPLAYED, version=F("version") + 1)
    follow_withdrawals(event)


def follow_rescoring(event: Event, ids: Sequence[int]) -> None:
    """After new rules changed these scorecards: no side has vouched for what they now say."""
    vouched = event.scorecards.exclude(handed_in_by=None, disputed_by=None)
    changed = event.scorecards.filter(pk__in={*ids} & {*vouched.values_list("pk", flat=True)})
    changed.exclude(state=State.HANDED_IN).update(disputed_by=None, reason="")
    changed.update(handed_in_by=None)
    if not event.fixture:
        return
    fixtures = Fixture.objects.filter(pk__in=ids)
    complete = fixtures.filter(scorecard__state__in=(State.HANDED_IN, State.FINISHED))
    complete.update(postponed=False)
    complete.filter(date=None).update(date=timezone.localdate(timezone=event.club.zone))


def lacking_a_team(event: Event) -> QuerySet[Scorecard]:
    """Fixtures of teams that have withdrawn. A cup's are left out: each needs a winner."""
    gone = Seat.objects.filter(entry__event=event, entry__withdrawn_in__isnull=False)
    cups = [key for key, format_ in FORMATS.items() if format_.eliminates]
    fixtures = event.scorecards.matches().filter(pk__in=gone.values("scorecard"))
    return fixtures.exclude(round__stage__format__in=cups)


def follow_withdrawals(event: Event) -> list[int]:
    """Cancel what a withdrawn team had yet to play. Gives what is back on because one returned."""
    if not event.fixture:
        return []
    lacking = lacking_a_team(event)
    cancelled = list(lacking.filter(state=State.TO_PLAY).values_list("pk", flat=True))
    back_on = event.scorecards.filter(state=State.CANCELLED).exclude(pk__in=lacking.values("pk"))
    restored = list(back_on.values_list("pk", flat=True))
    boards = event.scorecards.filter(round__isnull=False)
    lined_up = boards.filter(part_of__in=restored)
    for side in (0, 1):
        lined_up = lined_up.filter(seats__side=side, seats__substitutes__isnull=False)
    for rows, state in (
        (boards.filter(pk__in=cancelled), State.CANCELLED),
        (boards.filter(part_of__in=cancelled, state=State.PLAYING), State.UNPLAYED),
        (boards.filter(pk__in=restored), State.TO_PLAY),
        (lined_up, State.PLAYING),
    ):
        rows.update(state=state, version=F("version") + 1)
    return restored


def left_open(entry: Entry) -> list[Voided]:
    """A withdrawal cancels no fixture that has begun, since its boards may yet come in."""
    begun = Scorecard.objects.matches().filter(
        seats__entry=entry, state__in=(State.PLAYING, State.HANDED_IN)
    )
    return [
        Voided(
            "scorecard",
            pk,
            say(
                "fixture_left_open",
                "Its fixture in round %(number)s has begun, and stays open for you to settle.",
                number=number,
            ),
        )
        for pk, number in begun.order_by("pk").values_list("pk", "round__number")
    ]


def unname_player(team: Team, player: int, day: date) -> None:
    """Off the boards of the team's fixtures that are to come, on leaving it that day."""
    not_begun = Q(scorecard__part_of__state__in=(State.TO_PLAY, State.CANCELLED))
    # A board that is given away ahead of time begins its fixture.
    still_ahead = Q(
        scorecard__part_of__fixture__date__gt=timezone.localdate(timezone=team.club.zone),
        scorecard__state__in=(State.PLAYING, State.UNPLAYED),
        scorecard__deals=None,
    )
    seats = Seat.objects.filter(
        not_begun | still_ahead, entry__team=team, substitutes__player=player
    ).exclude(scorecard__part_of__fixture__date__lt=day)
    rows = list(seats.values_list("pk", "scorecard", "scorecard__part_of"))
    Substitute.objects.filter(seat__in=[seat for seat, _, _ in rows]).delete()
    Scorecard.objects.filter(pk__in=[board for _, board, _ in rows]).update(state=State.UNPLAYED)
    changed = Scorecard.objects.filter(pk__in=[pk for _, *both in rows for pk in both])
    changed.update(version=F("version") + 1)


def clash_on(day: date | None, venues: Mapping[int, int | None]) -> Message | None:
    """Of these fixtures with any other on that day. `venues` has the id of each one's."""
    if day is None:
        return None
    others = Fixture.objects.filter(date=day, scorecard__round__isnull=False)
    others = others.exclude(pk__in=venues).exclude(scorecard__state=State.CANCELLED)
    teams = Seat.objects.filter(scorecard__in=venues).values("entry__team")
    busy = Seat.objects.filter(scorecard__in=others.values("pk"), entry__team__in=teams)
    if team := busy.values_list("entry__team__name", flat=True).first():
        return say("team_busy", "%(team)s has another fixture on that day.", team=team)
    taken = others.filter(venue__in=[venue for venue in venues.values() if venue])
    if venue := taken.values_list("venue__name", flat=True).first():
        return say("venue_busy", "Another fixture is at %(venue)s on that day.", venue=venue)
    return None


def clashes_of(ids: Sequence[int]) -> list[Voided]:
    """Those of these fixtures that share their day with another of either team or their venue."""
    found = []
    for fixture in Fixture.objects.filter(pk__in=ids).order_by("date", "pk"):
        if clash := clash_on(fixture.date, {fixture.pk: fixture.venue_id}):
            day = Ref("day", str(fixture.date))
            line = say("clash_on_day", "%(day)s: %(clash)s", day=day, clash=clash)
            found.append(Voided("scorecard", fixture.pk, line))
    return found


def due_on(event: Event, day: date) -> QuerySet[Fixture]:
    """The fixtures of that day without a result, which move when their round does."""
    open_states = (State.TO_PLAY, State.CANCELLED, State.PLAYING)
    return Fixture.objects.filter(
        scorecard__event=event, scorecard__state__in=open_states, date=day
    )
