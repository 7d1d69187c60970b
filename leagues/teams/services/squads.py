"""Who plays for which team, and when. Boards name their own players, so results never move."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.errors import Conflict, Refusal
from games.messages import Message, Ref, say
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.squads import check_one_team_each, plays_for_another, rival_signings
from leagues.core.versions import outdate
from leagues.models import Event, Player, Scorecard, Signing, Substitute, Team
from leagues.rounds.services.fixtures import unname_player

State = Scorecard.State
LARGEST_SQUAD = 200


def squad_of(team: Team) -> QuerySet[Player]:
    return Player.objects.filter(signings__team=team, signings__left=None)


def signed_for(team: Team, day: date | None) -> set[int]:
    """The ids of today's squad, and of whoever else was in it on that day."""
    then = Q(joined__lte=day, left__gt=day) if day else Q(pk=None)
    signings = team.signings.filter(Q(left=None) | then, player__forgotten=False)
    return set(signings.values_list("player", flat=True))


def events_of_team(team: Team) -> QuerySet[Event]:
    return Event.objects.filter(entries__team=team)


def sign_players(
    team: Team, players: Sequence[int], actor: Actor, *, on: date | None = None
) -> None:
    """By id, from today or an earlier day. Those in the squad already stay as they are."""
    with transaction.atomic():
        lock_club(team.club_id)
        day = _past_day(team, on)
        signed = set(squad_of(team).values_list("pk", flat=True))
        new = [player for player in dict.fromkeys(players) if player not in signed]
        if not new:
            return
        _check_members(team, new, "players")
        if len(signed) + len(new) > LARGEST_SQUAD:
            message = say("squad_full", "A squad has at most %(most)s players.", most=LARGEST_SQUAD)
            raise Refusal(message, "players")
        check_one_team_each(team, new)
        outdate(events_of_team(team))
        Signing.objects.bulk_create(Signing(team=team, player_id=pk, joined=day) for pk in new)
        named = [Ref("player", player) for player in new]
        summary = say("signed", "%(team)s signed %(players)s", team=team.name, players=named)
        log.record(team.club, actor, summary)


def release_player(team: Team, player: int, actor: Actor, *, on: date | None = None) -> None:
    with transaction.atomic():
        lock_club(team.club_id)
        day, named = _past_day(team, on), {"player": Ref("player", player), "team": team.name}
        signing = team.signings.filter(player=player, left=None).first()
        if signing is None:
            message = say("not_in_squad", "%(player)s is not in the squad of %(team)s.", **named)
            raise Conflict(message, "player")
        # Squads are often typed in after the season has begun.
        signing.joined, signing.left = min(signing.joined, day), day
        signing.save()
        outdate(events_of_team(team))
        unname_player(team, player, day)
        log.record(team.club, actor, say("released", "%(player)s left %(team)s", **named))


def transfer_player(
    player: int, old: Team, new: Team, actor: Actor, *, on: date | None = None
) -> None:
    if old.pk == new.pk or old.club_id != new.club_id:
        raise Refusal(say("transfer_two", "Choose two different teams of this club."), "team")
    with transaction.atomic():
        release_player(old, player, actor, on=on)
        sign_players(new, [player], actor, on=on)


def admit_players(
    team: Team, players: Sequence[int], event: Event, day: date | None, actor: Actor, field: str
) -> None:
    """Let these play for the team on that day. Whoever has no team is signed on the night."""
    _check_members(team, players, field)
    if elsewhere := named_elsewhere(team.pk, players, event, day):
        raise Refusal(elsewhere, field)
    own = signed_for(team, day)
    if new := [player for player in players if player not in own]:
        if taken := rival_signings(team, event).filter(player__in=new).first():
            raise Refusal(plays_for_another(taken), field)
        today = _past_day(team, None)
        sign_players(team, new, actor, on=min(day or today, today))


def named_elsewhere(
    team: int | None, players: Sequence[int], event: Event, day: date | None
) -> Message | None:
    """Around a transfer both squads may list a player, who still plays for one team a night."""
    league = Event.objects.filter(Q(pk=event.pk) | Q(division__season__divisions__event=event))
    named = Substitute.objects.filter(
        player__in=players,
        seat__scorecard__event__in=league,
        seat__scorecard__round__isnull=False,
        seat__scorecard__part_of__fixture__date__in=[day] if day else [],
    ).exclude(seat__entry__team=team)
    rows = named.values_list("player", "seat__entry__team__name", "seat__scorecard__result")
    for player, other, result in rows.exclude(seat__scorecard__part_of__state=State.CANCELLED):
        if "absent" not in (result or {}):
            return say(
                "named_that_night",
                "%(player)s plays for %(team)s on that day.",
                player=Ref("player", player),
                team=other,
            )
    return None


def _check_members(team: Team, players: Sequence[int], field: str) -> None:
    members = Player.objects.filter(club=team.club_id, pk__in=players, forgotten=False)
    if members.count() != len(set(players)):
        raise Refusal(say("unknown_player", "The club has no such player."), field)


def _past_day(team: Team, day: date | None) -> date:
    today = timezone.localdate(timezone=team.club.zone)
    if day and day > today:
        raise Refusal(say("day_to_come", "Give today or an earlier day."), "on")
    return day or today
