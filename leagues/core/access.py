"""Who may see and do what. Every query starts from one of these."""

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404

from leagues.core.loading import select
from leagues.models import Club, Entry, Event, Membership, Player, Role, Substitute, User
from leagues.models.backstage import is_backstage

Visitor = User | AnonymousUser

ROLES_FROM = {
    Role.SCORER: (Role.SCORER, Role.DIRECTOR, Role.OWNER),
    Role.DIRECTOR: (Role.DIRECTOR, Role.OWNER),
    Role.OWNER: (Role.OWNER,),
}


def clubs_of(visitor: Visitor, least: Role = Role.SCORER) -> QuerySet[Club]:
    """The clubs in which the visitor has at least this role. Superusers own every club."""
    if not isinstance(visitor, User) or not visitor.is_active:
        return Club.objects.none()
    if visitor.is_superuser:
        return Club.objects.all()
    held = Membership.objects.filter(user=visitor, role__in=ROLES_FROM[least])
    return Club.objects.filter(pk__in=held.values("club"))


def role_in(visitor: Visitor, club_id: int) -> Role | None:
    if not isinstance(visitor, User) or not visitor.is_active or is_backstage(club_id):
        return None
    if visitor.is_superuser:
        return Role.OWNER
    sql = "SELECT role FROM leagues_membership WHERE user_id = %s AND club_id = %s"
    return next((Role(role) for (role,) in select(sql, visitor.pk, club_id)), None)


def has_role(visitor: Visitor, club_id: int, least: Role = Role.SCORER) -> bool:
    return role_in(visitor, club_id) in ROLES_FROM[least]


def require_role(visitor: Visitor, club_id: int, least: Role = Role.SCORER) -> Role:
    """Outsiders are told that nothing is there; the club's own staff, that they may not."""
    role = role_in(visitor, club_id)
    if role is None:
        raise Http404
    if role not in ROLES_FROM[least]:
        raise PermissionDenied
    return role


def events_open_to(player: Player) -> QuerySet[Event]:
    """Those that they play in, which they see even if they are private."""
    squads = Entry.objects.filter(team__signings__in=player.signings.filter(left=None))
    stood_in = Substitute.objects.filter(player=player).values("seat__scorecard__event")
    return Event.objects.filter(
        Q(pk__in=player.entries.values("event"))
        | Q(pk__in=squads.values("event"))
        | Q(pk__in=stood_in)
    )


def plays_in(player: Player | None, event_id: int) -> bool:
    return player is not None and events_open_to(player).filter(pk=event_id).exists()
