"""API tokens: shown once, stored as a digest."""

import hashlib
import secrets

from django.utils import timezone

from leagues.models import ApiToken, User

PREFIX = "kbz_"  # Lets people and secret scanners recognise a token.


def digest(secret: str) -> str:
    """Secrets here are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue(user: User, label: str = "") -> str:
    secret = PREFIX + secrets.token_hex(24)
    ApiToken.objects.create(
        user=user, label=label, digest=digest(secret), hint=secret[: len(PREFIX) + 4]
    )
    return secret


def authenticate(secret: str) -> User | None:
    """The active user whom the token belongs to."""
    # Plain SQL, since building this query took an eighth of the time of saving a deal.
    today = timezone.now().date()
    found = User.objects.raw(
        "SELECT account.*, token.last_used_on = %s AS used_today FROM leagues_user account "
        "JOIN leagues_apitoken token ON token.user_id = account.id "
        "WHERE token.digest = %s AND account.is_active",
        [today, digest(secret)],
    )
    user = next(iter(found), None)
    if user and not vars(user)["used_today"]:  # By the day, so that reading rarely needs a write.
        ApiToken.objects.filter(digest=digest(secret)).update(last_used_on=today)
    return user


def revoke(user: User, token_id: int) -> None:
    user.api_tokens.filter(pk=token_id).delete()
