"""Erasing a member's name everywhere, while every number stays.

Snapshots hold only ids, and the back office writes nothing to Django's own log.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils import timezone, translation
from django.utils.text import slugify

from games.messages import Ref, say, term
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, ask_first
from leagues.core.names import search_key
from leagues.core.versions import outdate
from leagues.models import (
    Club,
    Deck,
    Entry,
    Event,
    HouseRules,
    Import,
    League,
    LeagueSeason,
    LogEntry,
    Penalty,
    Player,
    Prize,
    Scorecard,
    Season,
    SignUp,
    Stage,
    Substitute,
    Team,
    Upload,
    Venue,
)
from leagues.players.services.former_names import names_of, remember_names
from leagues.players.services.players import events_of, lock_players, minding_sign_ups

# Whatever staff type freely: the model, its way to the club, and the fields.
FREE_TEXT: list[tuple[type[Model], str, tuple[str, ...]]] = [
    (Club, "pk", ("description",)),
    (Event, "club", ("name", "slug", "venue", "description")),
    (Stage, "event__club", ("name",)),
    (Entry, "event__club", ("team_name",)),
    (Penalty, "entry__event__club", ("reason",)),
    (Season, "club", ("name", "slug")),
    (Deck, "club", ("name", "back")),
    (Player, "club", ("distinction",)),
    (HouseRules, "club", ("name",)),
    (Import, "club", ("file_name",)),
    (Team, "club", ("name",)),
    (Venue, "club", ("name", "address")),
    (League, "club", ("name", "slug")),
    (LeagueSeason, "league__club", ("name",)),
    (Scorecard, "event__club", ("reason",)),
    (Prize, "event__club", ("category", "thing")),
    (SignUp, "event__club", ("name",)),
]
LOGGED_TEXT = {"event", "file", "deck", "team", "league"}
LOGGED_TEXT |= {field for _, _, fields in FREE_TEXT for field in fields}


@dataclass(frozen=True)
class Mention:
    row: Model
    field: str
    before: str
    after: str


class _Eraser:
    """Finds the whole name in any case, order or spacing, with or without its accents."""

    def __init__(self, player: Player) -> None:
        with translation.override(player.club.language):
            self.label = Player(pk=player.pk, forgotten=True).label(public=True)
        spellings = [
            re.findall(r"[^\W_]+", name) for name in (player.name, search_key(player.name))
        ]
        orders = [order for words in spellings for order in (words, words[::-1])]
        self.whole = _any_of(
            [r"[\W_]+".join(order) for order in orders if _is_name("".join(order))]
        )
        self.part = _any_of([word for words in spellings for word in words if _is_name(word)])
        self.exact = _any_of([re.escape(player.name)])

    def erase(self, field: str, text: str, *, own: bool = False) -> str:
        """In a text about the player's `own` entry, a first name alone is them too."""
        if own and field == "team_name":
            return "" if self.part.search(text) or self.exact.search(text) else text
        label = slugify(self.label) if field == "slug" else self.label
        pattern = f"{self.whole.pattern}|{self.part.pattern}" if own else self.whole.pattern
        return re.sub(pattern, label, text, flags=re.IGNORECASE)

    def erase_logged(self, value: Any, own: bool, field: str = "") -> Any:
        if isinstance(value, dict):
            return {key: self.erase_logged(each, own, key) for key, each in value.items()}
        if isinstance(value, list):
            return [self.erase_logged(each, own, field) for each in value]
        if isinstance(value, str) and field in LOGGED_TEXT:
            return self.erase(field, value, own=own and field == "reason")
        return value


def _is_name(word: str) -> bool:
    """Initials and membership numbers would match too much."""
    return sum(letter.isalpha() for letter in word) > 1


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns) or '(?!)'})(?![^\W_])", re.IGNORECASE)


def mentions(player: Player) -> list[Mention]:
    """The free text that forgetting would change."""
    eraser = _Eraser(player)
    entries = set(player.entries.values_list("pk", flat=True))
    found = []
    # A dispute names those who played by their first names.
    named = Substitute.objects.filter(player=player)
    matches = set(named.values_list("seat__scorecard__part_of", flat=True))
    matches.update(player.entries.values_list("seats__scorecard", flat=True))
    for row, field in _texts(player.club_id):
        entry = row.pk if isinstance(row, Entry) else getattr(row, "entry_id", None)
        is_own = row.pk in matches if isinstance(row, Scorecard) else entry in entries
        before = getattr(row, field)
        after = eraser.erase(field, before, own=is_own)
        if after != before:
            longest = getattr(row._meta.get_field(field), "max_length", None)
            found.append(Mention(row, field, before, after[:longest]))
    return found


def question_about(changed: list[Mention]) -> NeedsConfirmation:
    texts = [(each.before, each.after) for each in changed]
    return NeedsConfirmation([], note=term("These texts change too"), basis=texts)


def forget_player(player: Player, actor: Actor, *, confirm: Confirm = True) -> Player:
    """This cannot be undone. It is the one thing that rewrites the log."""
    with transaction.atomic():
        lock_players(player)
        if player.forgotten:
            return player
        club, eraser = player.club, _Eraser(player)
        changed = mentions(player)
        if changed:
            ask_first(question_about(changed), confirm)
        outdate(club.events.all() if changed else events_of(player))
        for each in changed:
            type(each.row)._default_manager.filter(pk=each.row.pk).update(
                **{each.field: each.after}
            )
        _erase_log(player, eraser, set(events_of(player).values_list("pk", flat=True)))
        # A sheet that waits to be imported cannot be edited, so it has to be uploaded again.
        Upload.objects.filter(club=club).delete()
        remember_names(player, names_of(player))
        player.name, player.distinction = eraser.label, ""
        player.forgotten, player.hidden, player.active = True, True, False
        player.save()
        player.links.all().delete()
        with minding_sign_ups(player, actor):
            player.sign_ups.all().delete()
        player.signings.filter(left=None).update(left=timezone.localdate(timezone=club.zone))
        log.record(
            club, actor, say("forgot", "%(player)s forgotten", player=Ref("player", player.pk))
        )
    return player


def _texts(club: int) -> Iterator[tuple[Model, str]]:
    for model, to_club, fields in FREE_TEXT:
        rows = model._default_manager.filter(**{to_club: club})
        for row in rows.exclude(**dict.fromkeys(fields, "")):
            for field in fields:
                yield row, field


def _erase_log(player: Player, eraser: _Eraser, own_events: set[int]) -> None:
    entries = LogEntry.objects.filter(club=player.club_id)
    changed = {}
    for pk, event, *stored in entries.values_list(
        "pk", "event", "summary", "before", "after"
    ).iterator():
        if (erased := eraser.erase_logged(stored, event in own_events)) != stored:
            changed[pk] = erased
    for pk, (summary, before, after) in changed.items():
        entries.filter(pk=pk).update(summary=summary, before=before, after=after)
