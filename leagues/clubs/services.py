"""Creating, changing and deleting clubs."""

import hashlib
from collections.abc import Mapping
from typing import Any

from django.db import transaction

from games.errors import Conflict
from games.messages import say
from leagues.clubs.emblems import make_emblem
from leagues.core import log
from leagues.core.actors import Actor, account_of
from leagues.core.names import clean_name
from leagues.core.validation import apply_changes, check_model, unique_slug
from leagues.core.versions import outdate
from leagues.models import Club, Emblem, Membership, Role
from leagues.models.history import ALL_TIME

CLUB_FIELDS = ("name", "slug", "description", "time_zone", "language", "currency")
LOOK_FIELDS = ("colour", "suit_mark")
LOGGED_FIELDS = (*CLUB_FIELDS, *LOOK_FIELDS, "emblem_digest")


def save_club(club: Club, actor: Actor, changes: Mapping[str, Any] | None = None) -> Club:
    """Whoever creates a club becomes its owner."""
    with unique_slug(club):
        apply_changes(club, changes)
        club.name = clean_name(club.name)
        check_model(club)
        before = Club.objects.filter(pk=club.pk).values(*LOGGED_FIELDS).first()
        club.save()
        if (owner := account_of(actor)) and not before:
            Membership.objects.create(club=club, user=owner, role=Role.OWNER)
        after = {name: getattr(club, name) for name in LOGGED_FIELDS}
        log.record(club, actor, say("club_saved", "Club saved"), before=before, after=after)
        outdate(club.events.all())
        outdate(club.seasons.all())
        outdate(club.histories.all())
    return club


def save_look(
    club: Club, actor: Actor, changes: Mapping[str, Any], picture: bytes | None = None
) -> Club:
    """`picture` is a file to make the emblem from. An empty one takes the stored picture away."""
    made = picture and make_emblem(picture)
    if made is not None:
        changes = {
            **changes,
            "emblem_digest": hashlib.sha256(made).hexdigest()[:16] if made else "",
        }
    with transaction.atomic():
        save_club(club, actor, changes)
        if made:
            Emblem.objects.update_or_create(club=club, defaults={"picture": made})
        elif made is not None:
            Emblem.objects.filter(club=club).delete()
    return club


def is_empty(club: Club) -> bool:
    """Whether it holds nothing but its staff and its log."""
    contents = (
        club.events,
        club.players.filter(forgotten=False),
        club.seasons.exclude(slug=ALL_TIME),
        club.house_rules,
        club.decks,
        club.teams,
        club.leagues,
    )
    return not any(rows.exists() for rows in contents)


def check_empty(club: Club) -> None:
    if not is_empty(club):
        message = say(
            "club_not_empty",
            "Only an empty club can be deleted. This one still has events, players, teams, "
            "leagues, seasons, house rules or decks.",
        )
        raise Conflict(message)


@transaction.atomic
def delete_club(club: Club) -> None:
    """The accounts of its staff stay."""
    # Stronger than `lock_club`: nothing can be added to the club meanwhile.
    Club.objects.select_for_update().filter(pk=club.pk).first()
    check_empty(club)
    club.delete()


def lock_club(club_id: int) -> None:
    """Inside a transaction: one change at a time to the club's players, house rules or imports."""
    Club.objects.select_for_update(no_key=True).get(pk=club_id)
