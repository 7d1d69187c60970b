"""API tokens: shown once, stored as a digest."""

import hashlib
import secrets

from django.utils import timezone

from leagues.models.accounts import ApiToken, User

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
    tokens = ApiToken.objects.filter(digest=digest(secret), user__is_active=True)
    token = tokens.select_related("user").first()
    if token is None:
        return None
    today = timezone.now().date()
    if token.last_used_on != today:  # By the day, so that reading rarely needs a write.
        ApiToken.objects.filter(pk=token.pk).update(last_used_on=today)
    return token.user


def revoke(user: User, token_id: int) -> None:
    user.api_tokens.filter(pk=token_id).delete()
