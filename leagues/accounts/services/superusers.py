"""Who runs the installation. They own every club, whatever their role on its staff."""

from django.db import transaction
from django.db.models import QuerySet

from games.errors import Conflict, Refusal
from games.messages import Message, say
from leagues.core import log
from leagues.models import Club, User


def current() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True).order_by("username")


def candidates() -> QuerySet[User]:
    return User.objects.filter(is_superuser=False, is_active=True).order_by("username")


@transaction.atomic
def appoint(username: str, by: User) -> User:
    account = User.objects.filter(username=username, is_active=True).first()
    if account is None:
        message = say("no_such_account", "No account has this name. Invite them to a club first.")
        raise Refusal(message, "username")
    if not account.is_superuser:
        _set(account, True, by, say("superuser_added", "Someone now runs the installation"))
    return account


@transaction.atomic
def dismiss(account: User, by: User) -> None:
    """They keep the roles that they have on the staff of clubs."""
    # Locked, so that two cannot each step down counting on the other.
    if not [each for each in current().select_for_update() if each != account]:
        message = say(
            "last_superuser", "Someone must run this installation. Add your successor first."
        )
        raise Conflict(message)
    _set(account, False, by, say("superuser_removed", "Someone no longer runs the installation"))


def _set(account: User, runs_it: bool, by: User, summary: Message) -> None:
    account.is_superuser = account.is_staff = runs_it
    account.save(update_fields=["is_superuser", "is_staff"])
    for club in Club.objects.filter(memberships__user=account):
        log.record(club, by, summary, after={"user": account.pk})
