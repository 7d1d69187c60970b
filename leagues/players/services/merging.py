"""Making one player of two records of the same person."""

from django.db import transaction
from django.db.models import F, Q, QuerySet

from games.errors import Conflict, Refusal
from games.messages import Ref, say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.names import name_key
from leagues.core.records import entry_players
from leagues.core.squads import check_one_team_each
from leagues.core.start_numbers import delete_entries
from leagues.core.versions import outdate
from leagues.models import (
    Entry,
    EntryPlayer,
    Event,
    GameHistory,
    LogEntry,
    Penalty,
    Player,
    Scorecard,
    Season,
    Seat,
    Signing,
    SitOut,
    SourceName,
    Substitute,
)
from leagues.models.backstage import on_show
from leagues.players.services.former_names import pass_on_names
from leagues.players.services.players import (
    clean_categories,
    events_of,
    lock_players,
    minding_sign_ups,
    namesakes,
    save_player,
)
from scoring.formats.registry import without_draw


def check_merge(kept: Player, duplicate: Player) -> None:
    """Every reason to refuse, for the preview as for the merge itself. It changes nothing."""
    if kept.pk == duplicate.pk or kept.club_id != duplicate.club_id:
        raise Refusal(say("merge_two", "Choose two different players of this club."), "duplicate")
    if kept.forgotten or duplicate.forgotten:
        raise Conflict(say("merge_forgotten", "A forgotten member cannot be merged."))
    _check_never_met(kept, duplicate)
    for event in _shared_events(kept, duplicate):
        if not _tickets_suffice(event, kept, duplicate):
            _check_can_join(event, kept, duplicate)
    _check_never_opposed(kept, duplicate)
    both = [kept.pk, duplicate.pk]
    for signing in Signing.objects.filter(player__in=both, left=None).select_related("team"):
        check_one_team_each(signing.team, both)
    _joined_categories(kept, duplicate)


def merge_players(kept: Player, duplicate: Player, actor: Actor) -> Player:
    """`kept` takes over every result of `duplicate`, which is deleted."""
    with transaction.atomic(), minding_sign_ups(kept, actor), minding_sign_ups(duplicate, actor):
        lock_players(kept, duplicate)
        outdate(events_of(kept) | events_of(duplicate))
        check_merge(kept, duplicate)
        shared = _shared_events(kept, duplicate)
        with_tickets = [event for event in shared if _tickets_suffice(event, kept, duplicate)]
        shared = [event for event in shared if event not in with_tickets]
        # Published averages name the players of each board, and are redone when one changes.
        _tables(duplicate).exclude(part_of=None).update(version=F("version") + 1)
        EntryPlayer.objects.filter(on_show("entry__event__club"), player=duplicate).update(
            player=kept
        )
        Substitute.objects.filter(player=duplicate).update(player=kept)
        Substitute.objects.filter(replaces=duplicate).update(replaces=kept)
        LogEntry.objects.filter(player=duplicate).update(player=kept)
        SourceName.objects.filter(player=duplicate).update(player=kept)
        duplicate.links.update(player=kept)
        pass_on_names(duplicate, kept)
        # Of two sign-ups for one event, that of the kept record stands, unless both have an entry.
        spare = Q(entry=None, event__in=kept.sign_ups.values("event"))
        duplicate.sign_ups.exclude(spare).update(player=kept)
        _join_squads(kept, duplicate)
        for event in shared:
            _join_entries(event, kept)
        for event in with_tickets:
            for ticket, entry in enumerate(event.entries.filter(players=kept), 1):
                Entry.objects.filter(pk=entry.pk).update(ticket=ticket)
        named = {"kept": Ref("player", kept.pk), "duplicate": Ref("player", duplicate.pk)}
        log.record(kept.club, actor, say("merged", "%(duplicate)s merged into %(kept)s", **named))
        kept.categories = _joined_categories(kept, duplicate)
        kept.hidden |= duplicate.hidden
        kept.active |= duplicate.active
        kept.unconfirmed &= duplicate.unconfirmed
        duplicate.delete()
        if kept.distinction.isdigit() and not namesakes(kept).exists():
            kept.distinction = ""
        save_player(kept, actor)
        outdate(Season.objects.filter(club=kept.club_id))
        outdate(GameHistory.objects.filter(club=kept.club_id))
    return kept


def _shared_events(kept: Player, duplicate: Player) -> list[Event]:
    entered = Event.objects.filter(entries__players=kept)
    return list(entered.filter(entries__players=duplicate).distinct())


def _joined_categories(kept: Player, duplicate: Player) -> list[str]:
    joined = {name_key(each): each for each in (*kept.categories, *duplicate.categories)}
    return clean_categories(list(joined.values()))


def _tables(player: Player) -> QuerySet[Scorecard]:
    seats = Seat.objects.filter(on_show("scorecard__event__club"))
    entered = seats.filter(entry__players=player).values("scorecard")
    stood_in = Substitute.objects.filter(player=player).values("seat__scorecard")
    return Scorecard.objects.filter(Q(pk__in=entered) | Q(pk__in=stood_in), round__isnull=False)


def _check_never_met(kept: Player, duplicate: Player) -> None:
    met = _tables(kept).filter(pk__in=_tables(duplicate).values("pk")).first()
    if met:
        message = say(
            "merge_met",
            "These two sat together at table %(table)s of “%(event)s”, so they are two people.",
            table=met.table,
            event=met.event.name,
        )
        raise Conflict(message)


def _check_never_opposed(kept: Player, duplicate: Player) -> None:
    places = ("seat__scorecard__part_of", "seat__side", "seat__scorecard__event__name")
    named = Substitute.objects.filter(replaces=None, seat__scorecard__round__isnull=False)
    own = set(named.filter(player=kept).values_list(*places))
    for fixture, side, event in named.filter(player=duplicate).values_list(*places):
        if (fixture, 1 - side, event) in own:
            message = say(
                "merge_met",
                "These two played for opposing teams in “%(event)s”, so they are two people.",
                event=event,
            )
            raise Conflict(message)


def _join_squads(kept: Player, duplicate: Player) -> None:
    current = Signing.objects.filter(left=None)
    for twin in current.filter(
        player=duplicate, team__in=current.filter(player=kept).values("team")
    ):
        own = current.filter(player=kept, team=twin.team_id)
        own.filter(joined__gt=twin.joined).update(joined=twin.joined)
        twin.delete()
    Signing.objects.filter(player=duplicate).update(player=kept)


def _tickets_suffice(event: Event, kept: Player, duplicate: Player) -> bool:
    """Whether one player may hold the entries of both."""
    members = EntryPlayer.objects.filter(entry__event=event, player__in=[kept, duplicate])
    held = list(members.values_list("entry", flat=True))
    return len(set(held)) == len(held) <= event.stages.get(number=1).tickets


def _check_can_join(event: Event, kept: Player, duplicate: Player) -> None:
    """Only free play lets one entry take over another's matches; a draw would be falsified."""
    partners = event.entries.filter(players=kept).filter(players=duplicate)
    if event.stages.exclude(format__in=without_draw()).exists() or partners.exists():
        message = say(
            "merge_both_entered",
            "Both are entered in “%(event)s”. Remove one of them from it first.",
            event=event.name,
        )
        raise Conflict(message)


def _join_entries(event: Event, kept: Player) -> None:
    firsts: dict[frozenset[int], int] = {}
    for entry, team in sorted(entry_players(event).items()):
        first = firsts.setdefault(frozenset(team), entry)
        if kept.pk in team and first != entry:
            Seat.objects.filter(entry=entry).update(entry=first)
            Penalty.objects.filter(entry=entry).update(entry=first)
            SitOut.objects.filter(entry=entry, round__sit_outs__entry=first).delete()
            SitOut.objects.filter(entry=entry).update(entry=first)
            delete_entries(Entry.objects.filter(pk=entry))
