"""API tokens: shown once, stored as a digest."""

import hashlib
import secrets
from functools import cache

from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone

from leagues.core.loading import columns_of
from leagues.core.statements import Compiled, select_compiled
from leagues.models import ApiToken, User

PREFIX = "kbz_"  # Lets people and secret scanners recognise a token.
ACCOUNT = columns_of(User)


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
    today = timezone.now().date()
    (found,) = select_compiled([_holder_of_token()], digest(secret))
    for last_used_on, *account in found:
        if last_used_on != today:  # By the day, so that reading rarely needs a write.
            ApiToken.objects.filter(digest=digest(secret)).update(last_used_on=today)
        return User.from_db(DEFAULT_DB_ALIAS, ACCOUNT, account)
    return None


@cache
def _holder_of_token() -> Compiled:
    tokens = ApiToken.objects.filter(digest="", user__is_active=True).order_by()
    return Compiled(tokens.values_list("last_used_on", *(f"user__{name}" for name in ACCOUNT)))


def revoke(user: User, token_id: int) -> None:
    user.api_tokens.filter(pk=token_id).delete()
