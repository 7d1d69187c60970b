"""Names that members no longer have, kept as digests so that an import still knows them.

The key is the club's own and travels in its club file. Whoever holds it can test a guessed
name against a digest, but cannot read a name from one.
"""

import hmac
from collections.abc import Iterable

from leagues.core.names import name_key
from leagues.models import Club, FormerName, Player
from leagues.models.clubs import DIGEST_LENGTH


def name_digest(club: Club, name: str) -> str:
    """Equal for two spellings of one name in one club. It needs no query."""
    digest = hmac.digest(club.digest_key.encode(), name_key(name).encode(), "sha256")
    return digest.hex()[:DIGEST_LENGTH]


def names_of(player: Player) -> set[str]:
    """What a sheet may call the player: "anna berger", and "anna berger (senior)"."""
    return {name_key(player.name), name_key(str(player))}


def remember_names(holder: Player, names: Iterable[str]) -> None:
    """From now on these names lead to `holder`, rather than to anyone who had them earlier."""
    digests = sorted({name_digest(holder.club, name) for name in names})
    if digests:
        holder.former_names.filter(digest__in=digests).delete()
        FormerName.objects.bulk_create(FormerName(player=holder, digest=each) for each in digests)


def pass_on_names(duplicate: Player, kept: Player) -> None:
    kept.former_names.filter(digest__in=duplicate.former_names.values("digest")).delete()
    duplicate.former_names.update(player=kept)
    remember_names(kept, names_of(duplicate))


def holders_by_digest(club: Club) -> dict[str, Player]:
    """Of several who once had a name, the last to give it up."""
    rows = FormerName.objects.filter(player__club=club.pk).select_related("player").order_by("pk")
    return {row.digest: row.player for row in rows}
