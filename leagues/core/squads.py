"""Which teams compete, and so must not share a player."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.errors import Conflict
from games.messages import Message, Ref, say
from leagues.core.records import is_over
from leagues.models import Entry, Event, LeagueSeason, Signing, Team


def rival_signings(team: Team, event: Event | None = None) -> QuerySet[Signing]:
    """The squads of those in the team's running events, or beside them in a league's season.

    A season that has been followed by another is over. `event` counts even so.
    """
    following = LeagueSeason.objects.filter(
        league=OuterRef("division__season__league"), number__gt=OuterRef("division__season__number")
    )
    entered = Event.objects.filter(entries__team=team).filter(
        ~Exists(following) | Q(pk=event.pk if event else None)
    )
    ids = [each.pk for each in entered if each == event or not is_over(each)]
    beside = Event.objects.filter(division__season__divisions__event__in=ids).values("pk")
    rivals = Entry.objects.filter(Q(event__in=ids) | Q(event__in=beside)).exclude(team=team)
    return Signing.objects.filter(team__in=rivals.values("team"), left=None).select_related("team")


def plays_for_another(signing: Signing) -> Message:
    return say(
        "other_teams_player",
        "%(player)s plays for %(team)s. Transfer or release them first.",
        player=Ref("player", signing.player_id),
        team=signing.team.name,
    )


def check_one_team_each(
    team: Team, players: Collection[int] | None = None, event: Event | None = None
) -> None:
    """Of these players, or of the whole squad. Call with the club locked."""
    squad = team.signings.filter(left=None).values("player") if players is None else players
    if taken := rival_signings(team, event).filter(player__in=squad).first():
        raise Conflict(plays_for_another(taken), "players")


def check_one_division_each(event: Event) -> None:
    """Of the event's teams. They may be in any number of the season's cups."""
    elsewhere = Entry.objects.filter(
        team__in=event.entries.filter(withdrawn_in=None).values("team"),
        event__division__level__isnull=False,
        event__division__season__in=LeagueSeason.objects.filter(
            divisions__event=event, divisions__level__isnull=False
        ),
        withdrawn_in=None,
    ).exclude(event=event)
    for team, division in elsewhere.values_list("team__name", "event__name"):
        message = say(
            "in_another_division",
            "%(team)s is in “%(event)s” this season. Take it out of there first.",
            team=team,
            event=division,
        )
        raise Conflict(message, "team")
