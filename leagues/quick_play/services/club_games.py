"""Quick games with a club's names. Behind them is one free-play event for each day and rules."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from games.errors import Conflict, Refusal
from games.messages import Ref, say
from games.rules import Rules
from leagues.clubs.services import lock_club
from leagues.core.actors import Actor, player_of
from leagues.core.names import slug_for
from leagues.core.records import entry_players
from leagues.core.wording import words
from leagues.events.services.entries import Team, add_entries
from leagues.events.services.events import create_event
from leagues.models import UNFINISHED, Club, Event, Scorecard
from leagues.quick_play.services.visibility import is_public
from leagues.rounds.services.rounds import add_table
from leagues.scorecards.services.opening import open_scorecard
from scoring.formats.free import Free

Sides = Sequence[Sequence[int]]


def quick_games(club: Club) -> QuerySet[Scorecard]:
    """The latest first."""
    standing = Scorecard.objects.filter(event__club=club, event__casual=True, round__isnull=False)
    return standing.order_by("-played_at", "-pk")


def start_game(club: Club, rules: Rules, sides: Sides, actor: Actor) -> Scorecard:
    """`sides` are player ids. Asked twice, it gives the same match while that has no score."""
    return _start(club, rules, sides, actor, after=None)


def play_again(scorecard: Scorecard, actor: Actor) -> Scorecard:
    """The same people and rules. If each presses the button, all arrive at one match."""
    if not scorecard.event.casual:
        raise Conflict(say("not_quick_play", "This is not a quick game."))
    event = scorecard.event
    opened, people = open_scorecard(scorecard.pk), entry_players(event)
    staying = (opened.sides[seat.side] for seat in opened.first_seats if not seat.gone)
    sides = [[player for entry in side for player in people[entry]] for side in staying]
    return _start(event.club, event.rules, sides, actor, after=scorecard)


def _start(
    club: Club, rules: Rules, sides: Sides, actor: Actor, after: Scorecard | None
) -> Scorecard:
    players = [player for side in sides for player in side]
    with transaction.atomic():
        lock_club(club.pk)  # Two phones must not each make the day's event, or one match twice.
        _check_players(club, players, actor)
        event = _event_of_today(club, rules, players, actor)
        entries = _enter(event, players, actor)
        lineup = [[entries[player] for player in side] for side in sides]
        open_ones = event.scorecards.filter(state__in=UNFINISHED).prefetch_related("seats")
        same = (
            open_ones.filter(pk__gt=after.pk)
            if after
            else open_ones.filter(deals=None, result__isnull=True)
        )
        # Each phone names its owner first.
        sides_wanted = set(map(frozenset, lineup))
        begun = (each for each in same if set(map(frozenset, each.sides)) == sides_wanted)
        return next(begun, None) or add_table(event, lineup, actor, field="players")


def _check_players(club: Club, players: Sequence[int], actor: Actor) -> None:
    member = player_of(actor)
    if member and member.club_id != club.pk:
        raise PermissionDenied
    if member and member.pk not in players:
        message = say("not_your_match", "You can only start a match that you play in.")
        raise Refusal(message, "players")
    known = set(club.players.filter(pk__in=players, forgotten=False).values_list("pk", flat=True))
    if not known >= set(players):
        raise Refusal(say("unknown_player", "The club has no such player."), "players")
    if twice := [Ref("player", player) for player in known if players.count(player) > 1]:
        raise Refusal(say("named_twice", "Named twice: %(players)s.", players=twice), "players")


def _event_of_today(club: Club, rules: Rules, players: Sequence[int], actor: Actor) -> Event:
    today, game = timezone.localdate(timezone=club.zone), rules.game
    for event in club.events.filter(casual=True, date=today, game=game.key, finished_at=None):
        if event.rules == rules and _can_seat(event, players):
            return event
    stem = f"quick-{today}-{game.key}".replace("_", "-")
    taken = set(club.events.filter(slug__startswith=stem).values_list("slug", flat=True))
    with translation.override(club.language):
        name = f"{translation.gettext('Quick play')}: {words(game.name)}"
    event = create_event(
        club,
        actor,
        game=game.key,
        preset=rules.preset,
        options=rules.options,
        format=Free.key,
        name=name,
        slug=slug_for(stem, stem, taken),
        public=is_public(club),
        self_report=Event.SelfReport.AT_ONCE,
    )
    event.casual = True
    event.save(update_fields=["casual"])
    return event


def _can_seat(event: Event, players: Sequence[int]) -> bool:
    """Staff can change it like any event. If that stands in the way, the day gets another."""
    theirs = event.entries.filter(players__in=players)
    people = entry_players(event)
    return (
        event.self_report != Event.SelfReport.OFF
        and not any(entry.withdrawn or len(people[entry.pk]) > 1 for entry in theirs)
        and [(each.format, each.closed) for each in event.stages.all()] == [(Free.key, False)]
    )


def _enter(event: Event, players: Sequence[int], actor: Actor) -> dict[int, int]:
    """Each player's entry. Everyone enters alone, and partners share a side."""
    entries = {own[0]: entry for entry, own in entry_players(event).items()}
    if new := [player for player in players if player not in entries]:
        added = add_entries(event, [Team([player]) for player in new], actor)
        entries |= {player: entry.pk for player, entry in zip(new, added, strict=True)}
    return entries
