"""Who competes in an event."""

from collections import Counter
from collections.abc import Sequence

from games.errors import Conflict, Refusal
from games.messages import Ref, say
from leagues.models import Entry, EntryPlayer, Event, Player, Stage, User
from leagues.names import clean_name
from leagues.services import log
from leagues.services.validation import check_model
from leagues.services.versions import changing

MOST_ENTRIES = 2000


def add_entry(
    event: Event, players: Sequence[int], user: User | None, *, team_name: str = ""
) -> Entry:
    """Enter one player or a fixed team, by player ids."""
    with changing(event):
        ticket = _check_team(event, players)
        entry = Entry(event=event, team_name=clean_name(team_name), ticket=ticket)
        check_model(entry)
        entry.save()
        EntryPlayer.objects.bulk_create(EntryPlayer(entry=entry, player_id=pk) for pk in players)
        log.record(event, user, say("entry_added", "%(entry)s entered", entry=Ref("entry", entry.pk)))
    return entry


def withdraw(entry: Entry, user: User | None) -> Entry:
    """The entry keeps its results and is not drawn again."""
    with changing(entry.event):
        entry.refresh_from_db(fields=["withdrawn_in"])
        if not entry.withdrawn:
            latest = entry.event.rounds.order_by("-number").values_list("stage__number", flat=True)
            entry.withdrawn_in = latest.first() or 1
            entry.save(update_fields=["withdrawn_in"])
            named = Ref("entry", entry.pk)
            log.record(entry.event, user, say("withdrew", "%(entry)s withdrew", entry=named))
    return entry


def _check_team(event: Event, players: Sequence[int]) -> int:
    """Refuse a team that cannot enter; otherwise give the number of its ticket."""
    game = event.rules.game
    if event.finished_at:
        raise Conflict(say("event_over", "The event is over."))
    if len(players) not in game.team_sizes or len(set(players)) != len(players):
        message = say(
            "team_size",
            "Different players in one entry for %(game)s: %(sizes)s.",
            game=game.name,
            sizes=game.team_sizes,
        )
        raise Refusal(message, "players")
    if Player.objects.filter(club=event.club_id, pk__in=players).count() != len(players):
        raise Refusal(say("unknown_player", "The club has no such player."), "players")
    if event.entries.count() >= MOST_ENTRIES:
        message = say("too_many_entries", "An event has at most %(most)s entries.", most=MOST_ENTRIES)
        raise Refusal(message, "players")
    held = EntryPlayer.objects.filter(entry__event=event, player__in=players)
    most = Stage.objects.get(event=event, number=1).format_options.get("max_entries", 1)
    for player, tickets in Counter(held.values_list("player", flat=True)).items():
        if tickets >= most:
            named = Ref("player", player)
            message = say("already_entered", "%(player)s cannot be entered again.", player=named)
            raise Conflict(message, "players")
    return max(held.values_list("entry__ticket", flat=True), default=0) + 1
