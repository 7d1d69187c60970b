"""Who competes in an event: entering, checking in, leaving and coming back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games.errors import Conflict, Refusal
from games.messages import Message, Ref, say, term
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, Voided, ask_first
from leagues.core.inserting import insert_into_event, insert_rows
from leagues.core.names import clean_name
from leagues.core.naming import wording_for
from leagues.core.records import event_over, load_event
from leagues.core.squads import check_one_division_each
from leagues.core.start_numbers import delete_entries
from leagues.core.validation import check_model
from leagues.core.versions import changing
from leagues.models import Entry, EntryPlayer, Event, Player, Seat, SitOut, Stage
from leagues.models.events import new_seed
from leagues.rounds.services import brackets
from leagues.rounds.services.fixtures import clashes_of, follow_withdrawals, left_open
from scoring.fixtures.describing import WITHDRAWAL
from scoring.formats.registry import FORMATS

MOST_ENTRIES = 2000
HIGHEST_TABLE = 2000
DETAILS = (
    "team_name",
    "checked_in",
    "paid",
    "rebuy_paid",
    "guest",
    "coming",
    "resting",
    "fixed_table",
)

# Both are sent with `event` and `actor`, while the event is locked. The waiting list listens.
entries_added = Signal()
# Also with the `players` of a removed entry, or with `at_the_door` when the check-in closes.
places_freed = Signal()


@dataclass(frozen=True)
class Team:
    """One player or several, by id. In a team event none, but the id of the `squad`'s team."""

    players: Sequence[int]
    name: str = ""
    squad: int | None = None
    guest: bool = False


def add_entry(
    event: Event, players: Sequence[int], actor: Actor, *, team_name: str = "", guest: bool = False
) -> Entry:
    return add_entries(event, [Team(players, team_name, guest=guest)], actor)[0]


def add_entries(event: Event, teams: Sequence[Team], actor: Actor) -> list[Entry]:
    """All or none. Latecomers join the next draw, or in a bracket take a free place."""
    with changing(event), naming_newcomers(event):
        stage = event.stages.get(number=1)
        _check_open(event, stage)
        if event.entries.count() + len(teams) > MOST_ENTRIES:
            raise too_many_entries()
        ids = store_entries(event, teams, _checked_tickets(stage, teams))
        entries = list(event.entries.filter(pk__in=ids))
        for entry in entries:
            named = Ref("entry", entry.pk)
            log.record(event, actor, say("entry_added", "%(entry)s entered", entry=named))
        brackets.admit_latecomers(stage, ids, actor)
        entries_added.send(Event, event=event, actor=actor)
    return entries


def store_entries(event: Event, teams: Sequence[Team], tickets: Iterable[int]) -> list[int]:
    """Every new entry is stored here, with its players. Call with the event locked."""
    pairs = zip(teams, tickets, strict=False)
    rows = [(clean_name(t.name), t.squad, t.guest, ticket, new_seed()) for t, ticket in pairs]
    ids = insert_into_event(Entry, event.pk, ("team_name", "team", "guest", "ticket", "lot"), rows)
    members = ((pk, each) for pk, team in zip(ids, teams, strict=True) for each in team.players)
    insert_rows(EntryPlayer, ("entry", "player"), members)
    return ids


@contextmanager
def naming_newcomers(event: Event) -> Iterator[None]:
    """Inside a transaction: word a refusal while the rows it names have not been rolled back."""
    try:
        yield
    except Refusal as refusal:
        reason = wording_for(refusal.message, event.club_id)(refusal.message)
        refusal.message = say(refusal.code, "%(reason)s", reason=reason)
        raise


def too_many_entries() -> Refusal:
    message = say("too_many_entries", "An event has at most %(most)s entries.", most=MOST_ENTRIES)
    return Refusal(message, "players")


def update_entry(entry: Entry, actor: Actor, **details: Any) -> Entry:
    """Change any of `DETAILS`. `resting` lasts for the next draw only."""
    if unknown := details.keys() - set(DETAILS):
        raise TypeError(f"Not details of an entry: {sorted(unknown)}")
    with changing(entry.event):
        entry.refresh_from_db(fields=DETAILS)
        before = {name: getattr(entry, name) for name in details}
        for name, value in details.items():
            setattr(entry, name, value)
        entry.team_name = clean_name(entry.team_name)
        check_model(entry)
        if entry.fixed_table is not None and not 1 <= entry.fixed_table <= HIGHEST_TABLE:
            message = say("no_such_table", "Tables are numbered 1 to %(most)s.", most=HIGHEST_TABLE)
            raise Refusal(message, "fixed_table")
        entry.save(update_fields=list(details))
        # A team's name may hold people's names, which the log never does.
        logged = [n for n in details if before[n] != getattr(entry, n) and n != "team_name"]
        log.record(
            entry.event,
            actor,
            say("entry_changed", "%(entry)s changed", entry=Ref("entry", entry.pk)),
            before={name: before[name] for name in logged},
            after={name: getattr(entry, name) for name in logged},
        )
    return entry


def withdraw(entry: Entry, actor: Actor, *, confirm: Confirm = True) -> Entry:
    """The entry keeps its results and is not drawn again. For a team, the event's rule says."""
    with changing(entry.event):
        entry.refresh_from_db(fields=["withdrawn_in"])
        if not entry.withdrawn:
            if (rule := withdrawal_rule(entry.event)) and has_been_drawn(entry):
                question = term("Withdraw this team, and cancel what it has yet to play?")
                listed = [Voided("entry", entry.pk, Ref("entry", entry.pk)), *left_open(entry)]
                ask_first(NeedsConfirmation(listed, question=question, note=rule), confirm)
            _set_withdrawal([entry], _current_stage(entry.event))
            _log_withdrawal(entry, actor)
            follow_withdrawals(entry.event)
            places_freed.send(Event, event=entry.event, actor=actor)
    return entry


def withdrawal_rule(event: Event) -> Message | None:
    """What becomes of a team's results. None where they stand and nothing is cancelled."""
    if not event.fixture or _current_stage(event).kind.eliminates:
        return None
    return WITHDRAWAL[event.fixture_rules.withdrawal]


def withdraw_missing(event: Event, actor: Actor, *, confirm: Confirm = True) -> list[Entry]:
    """Close the check-in. Anyone who turns up after all can be brought back."""
    with changing(event):
        missing = event.entries.filter(checked_in=False, withdrawn_in=None)
        entries, stage = list(missing), _current_stage(event)
        listed = [Voided("entry", e.pk, Ref("entry", e.pk)) for e in entries]
        question = term("Withdraw everyone who has not checked in?")
        note = term("Anyone who turns up later can be brought back.")
        ask_first(NeedsConfirmation(listed, question=question, note=note), confirm)
        _set_withdrawal(entries, stage)
        for entry in entries:
            _log_withdrawal(entry, actor)
        follow_withdrawals(event)
        places_freed.send(Event, event=event, actor=actor, at_the_door=True)
    return entries


def reinstate(entry: Entry, actor: Actor, *, confirm: Confirm = True) -> Entry:
    """Take a withdrawal back. Walkovers given in the meantime stand."""
    with changing(entry.event):
        entry.refresh_from_db(fields=["withdrawn_in"])
        if entry.withdrawn:
            stage, named = _current_stage(entry.event), Ref("entry", entry.pk)
            if entry.event.finished_at:
                raise event_over()
            if entry.withdrawn_in != stage.number:
                message = say(
                    "stage_has_passed",
                    "%(entry)s cannot come back, because the next stage has begun.",
                    entry=named,
                )
                raise Conflict(message)
            _set_withdrawal([entry], None)
            if entry.event.fixture:
                check_one_division_each(entry.event)
            log.record(entry.event, actor, say("came_back", "%(entry)s came back", entry=named))
            if clashes := clashes_of(follow_withdrawals(entry.event)):
                question = term("Put this team’s fixtures back on, though some now clash?")
                note = term("Each of them can be moved afterwards.")
                ask_first(NeedsConfirmation(clashes, question=question, note=note), confirm)
            if stage.number == 1:
                brackets.admit_latecomers(stage, [entry.pk], actor)
    return entry


def remove_entry(entry: Entry, actor: Actor, *, confirm: Confirm = True) -> None:
    """For an entry made by mistake. Unless `confirm` is true, one that has paid is asked about."""
    with changing(entry.event):
        named = Ref("entry", entry.pk)
        if has_been_drawn(entry):
            message = say(
                "entry_has_played",
                "%(entry)s has been in a draw, and can only withdraw.",
                entry=named,
            )
            raise Conflict(message)
        if entry.event.fee and entry.event.entries.filter(pk=entry.pk, paid=True).exists():
            question = term("Remove this entry, although it has paid?")
            note = term("Its fee then leaves the takings. Withdraw it instead to list a refund.")
            ask_first(NeedsConfirmation([], question=question, note=note), confirm)
        ids = list(entry.members.values_list("player", flat=True))
        players = [Ref("player", pk) for pk in ids]
        summary = say("entry_removed", "The entry of %(players)s was removed", players=players)
        if entry.team:
            summary = say(
                "entry_removed", "The entry of %(team)s was removed", team=entry.team.name
            )
        log.record(entry.event, actor, summary)
        delete_entries(Entry.objects.filter(pk=entry.pk))
        places_freed.send(Event, event=entry.event, actor=actor, players=ids)


def has_been_drawn(entry: Entry) -> bool:
    return not never_drawn(entry.event).filter(pk=entry.pk).exists()


def never_drawn(event: Event) -> QuerySet[Entry]:
    """Where absences are expected, a draw names everyone, and being absent is no part in it."""
    lenient = [key for key, each in FORMATS.items() if each.expects_absences]
    sit_outs = SitOut.objects.filter(round__event=event).exclude(
        kind=SitOut.Kind.ABSENT, round__stage__format__in=lenient
    )
    seats = Seat.objects.filter(entry=OuterRef("pk"), scorecard__event=OuterRef("event"))
    return event.entries.filter(~Exists(seats)).exclude(pk__in=sit_outs.values("entry"))


def _set_withdrawal(entries: Sequence[Entry], stage: Stage | None) -> None:
    moment = timezone.now() if stage else None
    for entry in entries:
        entry.withdrawn_in, entry.withdrawn_at = stage.number if stage else None, moment
    Entry.objects.bulk_update(entries, ["withdrawn_in", "withdrawn_at"])


def _log_withdrawal(entry: Entry, actor: Actor) -> None:
    named = Ref("entry", entry.pk)
    log.record(entry.event, actor, say("withdrew", "%(entry)s withdrew", entry=named))


def _current_stage(event: Event) -> Stage:
    latest = event.rounds.select_related("stage").last()
    return latest.stage if latest else event.stages.get(number=1)


def _check_open(event: Event, first: Stage) -> None:
    if event.finished_at:
        raise event_over()
    if _current_stage(event) != first:
        raise Conflict(say("entries_closed", "Nobody can enter once the second stage has begun."))
    if first.kind.has_draw and first.rounds.exists() and load_event(event).is_over:
        raise event_over()


def _checked_tickets(stage: Stage, teams: Sequence[Team]) -> list[int]:
    """The ticket number of each new entry."""
    event, game = stage.event, stage.event.rules.game
    if any(bool(event.fixture) != bool(team.squad) for team in teams):
        if event.fixture:
            raise Refusal(say("teams_only", "This is a team event. Enter a team."), "players")
        raise Refusal(say("no_team_event", "This is not a team event."), "team")
    if event.fixture:
        return [1] * len(teams)
    wanted = {player for team in teams for player in team.players}
    members = Player.objects.filter(club=event.club_id, pk__in=wanted, forgotten=False)
    if members.count() != len(wanted):
        raise Refusal(say("unknown_player", "The club has no such player."), "players")
    tickets = defaultdict(list)
    held = EntryPlayer.objects.filter(entry__event=event, player__in=wanted)
    for player, ticket in held.values_list("player", "entry__ticket"):
        tickets[player].append(ticket)
    numbers, stages = [], list(event.stages.all())
    for team in teams:
        for each in stages:
            each.kind.check_entry(game, each.format_options, len(team.players))
        if len(set(team.players)) < len(team.players):
            raise Refusal(say("player_twice", "A team names one player twice."), "players")
        number = 1 + max(ticket for player in team.players for ticket in (0, *tickets[player]))
        for player in team.players:
            if len(tickets[player]) >= stage.tickets:
                named = Ref("player", player)
                message = say(
                    "already_entered",
                    "%(player)s cannot be entered again. Take the repeated name out.",
                    player=named,
                )
                raise Conflict(message, "players")
            tickets[player].append(number)
        check_model(Entry(team_name=clean_name(team.name), lot=0), exclude=("event",))
        numbers.append(number)
    return numbers
