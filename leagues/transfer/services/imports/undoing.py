"""Taking an import back."""

from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import Http404

from games.messages import say, say_count
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, ask_first
from leagues.core.inserting import MOST_IN_A_QUERY
from leagues.core.start_numbers import delete_entries
from leagues.core.versions import lock_event
from leagues.events.services import events
from leagues.models import (
    Club,
    EntryPlayer,
    Event,
    Import,
    ImportedMatch,
    Round,
    Scorecard,
    Substitute,
)


def imports_of(club: Club) -> QuerySet[Import]:
    """With `match_count` and `player_count`."""
    matches = ImportedMatch.objects.filter(source=OuterRef("pk")).values("source")
    return (
        club.imports.select_related("user")
        .annotate(
            match_count=Coalesce(Subquery(matches.annotate(n=Count("pk")).values("n")), 0),
            player_count=Count("new_players"),
        )
        .order_by("-pk")
    )


def scorecards_of(record: Import) -> QuerySet[Scorecard]:
    return Scorecard.objects.filter(pk__in=record.matches.values("scorecard"))


def question_before_undoing(record: Import) -> NeedsConfirmation | None:
    corrected = list(scorecards_of(record).filter(version__gt=1).values_list("pk", "version"))
    note = say_count(
        "import_corrected",
        "%(count)s of its matches has been changed since. Confirm to remove it too.",
        "%(count)s of its matches have been changed since. Confirm to remove them too.",
        len(corrected),
    )
    asking = NeedsConfirmation([], note=note, basis=corrected)
    asking.field = "confirm"
    return asking if corrected else None


def undo_import(record: Import, actor: Actor, *, confirm: Confirm = False) -> None:
    """Remove its matches, and whatever it created that nothing else has come to use."""
    with transaction.atomic():
        lock_club(record.club_id)
        if not Import.objects.filter(pk=record.pk).exists():
            raise Http404
        scorecards = scorecards_of(record)
        touched = list(Event.objects.filter(pk__in=scorecards.values("event")).order_by("pk"))
        for event in touched:
            lock_event(event.pk)
        if asking := question_before_undoing(record):
            ask_first(asking, confirm)
        _remove_matches(record, touched)
        _remove_unused(record, actor)
        log.record(
            record.club, actor, say("import_undone", "Import undone"), before={"import": record.pk}
        )
        Import.objects.filter(pk=record.pk).delete()


def _remove_matches(record: Import, touched: list[Event]) -> None:
    rows = list(scorecards_of(record).values_list("pk", "round"))
    for start in range(0, len(rows), MOST_IN_A_QUERY):
        scorecards, rounds = zip(*rows[start : start + MOST_IN_A_QUERY], strict=True)
        Scorecard.objects.filter(pk__in=scorecards).only("pk").delete()
        Round.objects.filter(pk__in=set(rounds), scorecards=None, sit_outs=None).delete()
    for event in touched:
        # Rounds are numbered without gaps. Going upwards, each takes a number that is free.
        for number, (pk, old) in enumerate(list(event.rounds.values_list("pk", "number")), 1):
            if number != old:
                Round.objects.filter(pk=pk).update(number=number)


def _remove_unused(record: Import, actor: Actor) -> None:
    delete_entries(record.new_entries.filter(seats=None, sit_outs=None, penalties=None))
    for event in record.new_events.filter(entries=None):
        events.delete_event(event, actor)
    substitutes = Substitute.objects.filter(player__club=record.club_id)
    entered = EntryPlayer.objects.filter(player__club=record.club_id)
    record.new_players.filter(signings=None).exclude(pk__in=entered.values("player")).exclude(
        pk__in=substitutes.values("player")
    ).delete()
    # Rows that a later import uses are handed to it, so that undoing that one removes them.
    later = Import.objects.filter(club=record.club_id, pk__gt=record.pk).order_by("pk")
    for heir in later:
        scorecards = scorecards_of(heir)
        entries = record.new_entries.filter(seats__scorecard__in=scorecards).distinct()
        heir.new_events.add(*record.new_events.filter(pk__in=scorecards.values("event")))
        heir.new_players.add(*record.new_players.filter(entries__in=entries).distinct())
        heir.new_entries.add(*entries)
