"""Checking and storing new wordings of the texts that held a member's name."""

from collections import defaultdict
from collections.abc import Mapping
from functools import reduce
from operator import getitem
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_slug
from django.db import IntegrityError, transaction

from games.errors import Conflict, Refusal
from games.messages import say
from leagues.core.access import role_in
from leagues.core.actors import Actor, account_of
from leagues.core.names import clean_name
from leagues.models import LogEntry, Player, Role
from leagues.players.services.free_texts import CATEGORY, LOG, LOG_COLUMNS
from leagues.players.services.mentions import Mention, Survey, Taken
from leagues.players.services.places import Place

Wording = tuple[Mention, str]


def may_edit(mention: Mention, actor: Actor) -> bool:
    """Forgetting must not let a director rename the club."""
    user = account_of(actor)
    if not mention.is_for_owners or user is None or user.is_superuser:
        return True
    return role_in(user, mention.places[0].pk) == Role.OWNER


def settle_wordings(survey: Survey, edits: Mapping[str, str], actor: Actor) -> list[Wording]:
    """What each text is to say. One without an edit changes only if that is safe.

    A refusal's field is the key of the text at fault.
    """
    if edits.keys() - {mention.key for mention in survey.mentions}:
        raise survey.question
    taken, settled = Taken(survey.places), {}
    # Proposals come first, so that a clash is blamed on what was typed.
    for mention in sorted(survey.mentions, key=lambda each: _is_typed(each, edits)):
        text = edits.get(mention.key, mention.without_name if mention.is_safe else mention.text)
        if _is_typed(mention, edits):
            text = _cleaned(mention, text)
        if text != mention.text and not may_edit(mention, actor):
            raise Refusal(say("owners_only", "Only an owner can change this."), mention.key)
        if text != mention.text and not taken.claim(mention, text):
            raise _taken(mention, text)
        settled[mention.key] = text
    return [(mention, settled[mention.key]) for mention in survey.mentions]


def store_wordings(survey: Survey, changed: list[Wording]) -> None:
    logged: dict[int, list[tuple[Place, str]]] = defaultdict(list)
    for mention, text in changed:
        for place in (*mention.places, *mention.copies):
            if place.kind is LOG:
                logged[place.pk].append((place, text))
                continue
            try:
                with transaction.atomic():
                    is_stored = _store(place, text)
            except IntegrityError as error:
                raise _taken(mention, text) from error
            if not is_stored:  # Not every editor takes the club's lock.
                raise survey.question
    for pk, texts in logged.items():
        entry = LogEntry.objects.filter(pk=pk)
        columns: Any = entry.values(*LOG_COLUMNS).get()
        for place, text in texts:
            reduce(getitem, place.path[:-1], columns)[place.path[-1]] = text
        touched = {str(place.path[0]) for place, _ in texts}
        entry.update(**{column: columns[column] for column in touched})


def _is_typed(mention: Mention, edits: Mapping[str, str]) -> bool:
    return edits.get(mention.key, mention.text) not in (mention.text, mention.without_name)


def _cleaned(mention: Mention, text: str) -> str:
    kind = mention.kind
    text = (
        "\n".join(map(clean_name, text.strip().splitlines()))
        if kind.has_lines
        else clean_name(text)
    )
    if not text and not kind.may_be_empty:
        raise Refusal(say("text_needed", "This text cannot be empty."), mention.key)
    if len(text) > kind.longest:
        message = say("text_too_long", "Use at most %(most)s letters.", most=kind.longest)
        raise Refusal(message, mention.key)
    try:
        if kind.is_address:
            validate_slug(text)
    except ValidationError as error:
        message = say(
            "bad_address",
            "Use only plain letters, digits and hyphens, as in “%(example)s”.",
            example=mention.without_name,
        )
        raise Refusal(message, mention.key) from error
    return text


def _taken(mention: Mention, text: str) -> Conflict:
    if mention.kind.is_address:
        message = say("slug_taken", "The short name “%(slug)s” is taken.", slug=text)
    else:
        message = say("name_taken", "The name “%(name)s” is taken. Choose another.", name=text)
    return Conflict(message, mention.key)


def _store(place: Place, text: str) -> bool:
    if place.kind is CATEGORY:
        player = Player.objects.filter(pk=place.pk)
        held = player.values_list("categories", flat=True).first() or []
        return bool(player.update(categories=[text if c == place.text else c for c in held]))
    field = place.kind.field
    row = place.kind.model._default_manager.filter(pk=place.pk, **{field: place.text})
    return bool(row.update(**{field: text}))
