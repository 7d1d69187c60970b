"""A club's named sets of options."""

from typing import Any

from django.db import transaction

from games.errors import Conflict
from games.messages import say
from games.rules import Rules
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.names import clean_name, name_key
from leagues.core.validation import check_model
from leagues.models import HouseRules

MOST_HOUSE_RULES = 200


def save_house_rules(row: HouseRules, rules: Rules, actor: Actor) -> HouseRules:
    """`row` is new or stored, with its club and name set."""
    row.name = clean_name(row.name)
    row.game, row.preset, row.options = rules.game.key, rules.preset, dict(rules.options)
    check_model(row)
    with transaction.atomic():
        # Two saves at once must not both find the name free.
        lock_club(row.club_id)
        others = list(row.club.house_rules.exclude(pk=row.pk))
        if (row.game, name_key(row.name)) in {(each.game, name_key(each.name)) for each in others}:
            message = say(
                "house_rules_name_taken", "This game already has house rules of that name."
            )
            raise Conflict(message, "name")
        if len(others) >= MOST_HOUSE_RULES:
            message = say(
                "too_many_house_rules",
                "A club keeps at most %(most)s sets of house rules.",
                most=MOST_HOUSE_RULES,
            )
            raise Conflict(message)
        before = _stored(row)
        row.save()
        summary = say("house_rules_saved", "House rules saved")
        log.record(row.club, actor, summary, before=before, after=_stored(row))
    return row


def delete_house_rules(row: HouseRules, actor: Actor) -> None:
    with transaction.atomic():
        summary = say("house_rules_deleted", "House rules deleted")
        log.record(row.club, actor, summary, before=_stored(row))
        row.delete()


def _stored(row: HouseRules) -> Any:
    return HouseRules.objects.filter(pk=row.pk).values("id", "game", "preset", "options").first()
