"""One-time links: the first account, invitations and new passwords, all without mail."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.errors import Conflict
from games.messages import say
from leagues.accounts.services import staff
from leagues.accounts.services.tokens import digest
from leagues.clubs import services as clubs
from leagues.core import log
from leagues.core.access import has_role
from leagues.models import Club, Membership, OneTimeLink, Role, User

Purpose = OneTimeLink.Purpose

LIFETIME = {
    Purpose.SETUP: timedelta(days=7),
    Purpose.INVITATION: timedelta(days=7),
    Purpose.PASSWORD: timedelta(days=1),
}


def needs_setup() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def for_setup() -> str:
    return _issue(Purpose.SETUP)


def invite(owner: User, club: Club, role: str, note: str = "") -> str:
    return _issue(Purpose.INVITATION, made_by=owner, club=club, role=Role(role), note=note)


@transaction.atomic
def for_new_password(owner: User, member: Membership) -> str:
    if not staff.may_reset_password(owner, member.user):
        raise Conflict(
            say(
                "account_serves_elsewhere",
                "This account is also used outside your clubs. Ask whoever runs this "
                "installation for a new password.",
            )
        )
    member.user.links.all().delete()
    made = say("password_link_made", "A link for a new password was made")
    log.record(member.club, owner, made, after={"user": member.user_id})
    return _issue(Purpose.PASSWORD, made_by=owner, club=member.club, account=member.user)


def unused_invitations(club: Club) -> QuerySet[OneTimeLink]:
    return club.links.filter(purpose=Purpose.INVITATION).select_related("made_by")


def open_invitations(club: Club) -> list[OneTimeLink]:
    return list(filter(still_holds, unused_invitations(club)))


def withdraw(club: Club, link_id: int) -> None:
    club.links.filter(pk=link_id).delete()


def find(secret: str) -> OneTimeLink | None:
    link = OneTimeLink.objects.filter(digest=digest(secret)).first()
    return link if link and still_holds(link) else None


@transaction.atomic
def set_up(link: OneTimeLink, user: User, club: Club | None) -> None:
    """Save the first account. It runs the installation, and owns every club that has no owner."""
    _use_up(link)
    user.is_staff = user.is_superuser = True
    user.save()
    if club:
        clubs.save_club(club, user)
    for unowned in Club.objects.exclude(memberships__role=Role.OWNER):
        staff.join(unowned, user, Role.OWNER, invited_by=user)
    OneTimeLink.objects.filter(purpose=Purpose.SETUP).delete()


@transaction.atomic
def accept_invitation(link: OneTimeLink, user: User) -> None:
    """`user` is whoever is logged in, or a new account not yet saved."""
    assert link.club
    _use_up(link)
    if not user.pk:
        user.save()
    staff.join(link.club, user, link.role, invited_by=link.made_by)


@transaction.atomic
def set_password(link: OneTimeLink, password: str) -> User:
    """Whoever knew the old password is shut out: their sessions end and their tokens go."""
    assert link.account
    _use_up(link)
    link.account.set_password(password)
    link.account.save(update_fields=["password"])
    link.account.api_tokens.all().delete()
    return link.account


def _issue(purpose: Purpose, **details: Any) -> str:
    now = timezone.now()
    OneTimeLink.objects.filter(expires_at__lt=now).delete()
    secret = secrets.token_hex(16)
    OneTimeLink.objects.create(
        purpose=purpose, digest=digest(secret), expires_at=now + LIFETIME[purpose], **details
    )
    return secret


def still_holds(link: OneTimeLink) -> bool:
    """A link is good only while its maker could make it again."""
    if link.expires_at <= timezone.now():
        return False
    if link.purpose == Purpose.SETUP:
        return needs_setup()
    assert link.made_by and link.club
    if link.account:
        return staff.may_reset_password(link.made_by, link.account)
    return has_role(link.made_by, link.club.pk, Role.OWNER)


def _use_up(link: OneTimeLink) -> None:
    deleted, _ = OneTimeLink.objects.filter(pk=link.pk).delete()
    if not deleted or not still_holds(link):
        raise Conflict(say("link_used", "This link no longer works. Ask for a new one."))
