"""Erasing a member's name, while every number stays.

Published figures are worked out again, and the back office writes nothing to Django's own log.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import transaction
from django.utils import timezone

from games.messages import Ref, say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, ask_first
from leagues.core.versions import outdate
from leagues.models import Player
from leagues.models.imports import ImportRun
from leagues.players.services.former_names import names_of, remember_names
from leagues.players.services.free_texts import LOG
from leagues.players.services.mentions import Survey
from leagues.players.services.players import events_of, lock_players, minding_sign_ups
from leagues.players.services.rewording import Wording, settle_wordings, store_wordings


@dataclass(frozen=True)
class Report:
    """Texts as they now read. One that was changed and may still hold the name is in both."""

    changed: list[Wording] = field(default_factory=list)
    kept: list[Wording] = field(default_factory=list)


def forget_player(player: Player, actor: Actor, *, confirm: Confirm = True) -> Player:
    """Changes the texts that surely mean the player, and leaves the rest in `kept_texts`."""
    report = forget(Survey(player), actor, {}, confirm=confirm)
    player.kept_texts = [text for _, text in report.kept]
    return player


def forget(
    survey: Survey, actor: Actor, edits: Mapping[str, str], *, confirm: Confirm = True
) -> Report:
    """`edits` say what the survey's texts are to become, by their keys.

    This cannot be undone. It is the one thing that rewrites the log.
    """
    player = survey.player
    with transaction.atomic():
        lock_players(player)
        if player.forgotten:
            return Report()
        club, survey = player.club, survey if survey.still_holds() else Survey(player)
        if survey.mentions or survey.uploads:
            ask_first(survey.question, confirm)
        wordings = settle_wordings(survey, edits, actor)
        changed = [(mention, text) for mention, text in wordings if text != mention.text]
        if any(mention.kind is not LOG for mention, _ in changed):
            for rows in (club.events.all(), club.seasons.all(), club.histories.all()):
                outdate(rows)
        else:
            outdate(events_of(player))
        store_wordings(survey, changed)
        # A sheet that waits to be imported cannot be edited, so it has to be uploaded again.
        club.uploads.all().delete()
        ImportRun.objects.filter(club=club).delete()
        _erase_member(player, survey.label, actor)
    verdict_on = survey.attribution.verdict
    return Report(changed, [(each, text) for each, text in wordings if verdict_on(text, False)])


def _erase_member(player: Player, label: str, actor: Actor) -> None:
    remember_names(player, names_of(player))
    player.refresh_from_db()  # Its categories or its club may have been reworded.
    player.name, player.distinction = label, ""
    player.forgotten, player.hidden, player.active = True, True, False
    player.save()
    player.links.all().delete()
    with minding_sign_ups(player, actor):
        player.sign_ups.all().delete()
    player.signings.filter(left=None).update(left=timezone.localdate(timezone=player.club.zone))
    named = Ref("player", player.pk)
    log.record(player.club, actor, say("forgot", "%(player)s forgotten", player=named))
