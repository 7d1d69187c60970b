"""A club's staff and their roles."""

from django.db import transaction

from games.errors import Conflict
from games.messages import say
from leagues.core import log
from leagues.core.access import ROLES_FROM, clubs_of
from leagues.core.actors import COMMAND
from leagues.models import Club, Membership, Role, User


def join(club: Club, user: User, role: str, *, invited_by: User | None) -> None:
    if not Membership.objects.get_or_create(club=club, user=user, defaults={"role": role})[1]:
        raise Conflict(say("already_staff", "You are already on the staff of this club."))
    joined = say("staff_joined", "Someone joined the staff")
    log.record(club, invited_by or COMMAND, joined, after={"user": user.pk, "role": role})


@transaction.atomic
def change_role(member: Membership, role: Role, by: User) -> None:
    if role == member.role:
        return
    if role not in ROLES_FROM[Role(member.role)]:
        _check_power_can_go(member)
    before = _described(member)
    member.role = role
    member.save(update_fields=["role"])
    changed = say("staff_role_changed", "A staff member’s role was changed")
    log.record(member.club, by, changed, before=before, after=_described(member))


@transaction.atomic
def remove(member: Membership, by: User) -> None:
    """The account stays, since the log names it."""
    _check_power_can_go(member)
    removed = say("staff_removed", "Someone was taken off the staff")
    log.record(member.club, by, removed, before=_described(member))
    member.delete()


def may_reset_password(owner: User, account: User) -> bool:
    """A new password is the whole account, so it must open nothing that `owner` cannot open."""
    if owner.is_superuser:
        return owner.is_active
    serves = set(account.memberships.values_list("club", flat=True))
    owned = set(clubs_of(owner, Role.OWNER).values_list("pk", flat=True))
    return not account.is_superuser and bool(serves) and serves <= owned


def _check_power_can_go(leaving: Membership) -> None:
    if leaving.user.is_superuser and leaving.user.is_active:
        message = say(
            "runs_the_installation",
            "This account runs the installation, so it owns every club. It must hand that over "
            "first, on its Account page.",
        )
        raise Conflict(message)
    # Locked, so that two owners cannot each step down counting on the other.
    staff = Membership.objects.filter(club=leaving.club_id).order_by("pk").select_for_update()
    if [member.pk for member in staff if member.role == Role.OWNER] == [leaving.pk]:
        raise Conflict(say("last_owner", "A club needs an owner. Make someone else one first."))


def _described(member: Membership) -> dict[str, object]:
    return {"user": member.user_id, "role": member.role}
