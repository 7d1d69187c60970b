"""Who may see and do what. Every query starts from one of these."""

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from leagues.core.loading import select
from leagues.models import Club, Membership, Role, User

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
    if not isinstance(visitor, User) or not visitor.is_active:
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
