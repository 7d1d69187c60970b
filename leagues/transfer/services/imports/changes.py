"""Bringing earlier imports' matches into line with a sheet whose rows have changed or gone.

A match is never edited or deleted. It is voided, and its changed row is imported like a new one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import F, Max

from games.errors import Conflict, Refusal
from games.messages import Message, say, say_count
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.inserting import batches
from leagues.core.versions import lock_event
from leagues.models import (
    Event,
    Import,
    ImportedMatch,
    LogEntry,
    Player,
    ReplacedMatch,
    Round,
    Scorecard,
)
from leagues.rounds.services.consequences import void_scorecards
from leagues.transfer.services.imports.differences import Mark, marks_of
from leagues.transfer.services.imports.earlier import Stored
from leagues.transfer.services.imports.repeats import Candidate, Difference
from leagues.transfer.services.imports.target import Action, Target

MOST_APPLIED = 300
MOST_DESCRIBED = 50
CORRECTIONS = ("result_entered", "walkover_entered", "deal_added", "time_of_play_set")


@dataclass(frozen=True)
class RowChange:
    """A difference, and what the import does about it."""

    stored: Stored
    row: Candidate | None
    sure: bool
    action: Action


@dataclass(frozen=True)
class Described:
    """`was_corrected` if someone has changed the match in Kibitz since it was imported."""

    change: RowChange
    before: Message
    after: Message | None
    was_corrected: bool

    @property
    def notice(self) -> Message:
        if self.change.row is None:
            return say("row_vanished", "No longer in the sheet: “%(before)s”", before=self.before)
        return say(
            "row_changed",
            "Row %(row)s reads “%(after)s”. It was imported as “%(before)s”.",
            row=self.change.row.match.row,
            after=self.after,
            before=self.before,
        )


def decide(differences: Sequence[Difference], target: Target) -> list[RowChange]:
    """Unless told otherwise nothing is voided, and a row that surely is a correction waits."""
    proposed = set()
    if target.is_previewed and len(differences) <= MOST_DESCRIBED:
        proposed = {each.stored.scorecard for each in differences if each.row and each.sure}
        proposed -= _corrected_by_hand(proposed)
    changes = []
    for each in differences:
        general = target.changed if each.row else target.vanished
        chosen = target.decided.get(str(each.stored.scorecard)) or general
        usual = Action.APPLY if each.stored.scorecard in proposed else Action.KEEP
        action = Action(chosen or (usual if each.sure else Action.ADD))
        changes.append(RowChange(each.stored, each.row, each.sure, action))
    if len(applied(changes)) > MOST_APPLIED:
        message = say(
            "too_many_changes",
            "One import changes at most %(most)s earlier matches. "
            "Undo the earlier import instead, and import the sheet again.",
            most=MOST_APPLIED,
        )
        raise Refusal(message)
    return sorted(changes, key=lambda each: (not each.row, each.row.match.row if each.row else 0))


def _corrected_by_hand(scorecards: Iterable[int]) -> set[int]:
    logged = LogEntry.objects.filter(scorecard__in=list(scorecards), action__in=CORRECTIONS)
    return set(logged.values_list("scorecard", flat=True))


def applied(changes: Iterable[RowChange]) -> list[RowChange]:
    return [each for each in changes if each.action is Action.APPLY]


def waiting(changes: Iterable[RowChange]) -> list[Candidate]:
    return [each.row for each in changes if each.row and each.action is Action.KEEP]


def describe(changes: Sequence[RowChange]) -> list[Described]:
    shown = changes[:MOST_DESCRIBED]
    ids = {who for each in shown for side, _ in each.stored.match.sides for who in side}
    players = Player.objects.in_bulk(ids)
    corrected = _corrected_by_hand([each.stored.scorecard for each in shown])
    described = []
    for each in shown:
        old, new = each.stored.match, each.row.match if each.row else None
        sides = [(sorted(str(players[who]) for who in side), mark) for side, mark in old.sides]
        before = _in_words(old.day, sides)
        after = None
        if new:
            marks = marks_of(new.scores, new.absent)
            after = _in_words(new.day, zip(new.sides, marks, strict=True))
        described.append(Described(each, before, after, each.stored.scorecard in corrected))
    return described


def _in_words(day: object, sides: Iterable[tuple[Sequence[str], Mark]]) -> Message:
    scores = [
        say("side_absent", "%(name)s absent", name=" & ".join(names))
        if isinstance(mark, str)
        else f"{' & '.join(names)} {mark}"
        for names, mark in sides
    ]
    if day is None:
        return say("match_in_words", "no date: %(scores)s", scores=scores)
    return say("match_in_words", "%(day)s: %(scores)s", day=str(day), scores=scores)


def notices_about_changes(changes: Sequence[RowChange]) -> list[Message]:
    kept = [each for each in changes if each.action is not Action.APPLY]
    changed, held = sum(bool(each.row) for each in kept), len(waiting(kept))
    notices = [
        say_count(
            "matches_vanished",
            "%(count)s match imported earlier differs from the sheet or is no longer in it.",
            "%(count)s matches imported earlier differ from the sheet or are no longer in it.",
            len(kept),
        ),
        say_count(
            "changed_rows_wait",
            "%(count)s changed row is left out, and its match stays as it was.",
            "%(count)s changed rows are left out, and their matches stay as they were.",
            held,
        ),
        say_count(
            "changed_rows_added",
            "%(count)s row is very like a match imported earlier. Both will count.",
            "%(count)s rows are very like matches imported earlier. All will count.",
            changed - held,
        ),
        say_count(
            "vanished_rows_kept",
            "%(count)s match still counts although its row is gone.",
            "%(count)s matches still count although their rows are gone.",
            len(kept) - changed,
        ),
    ]
    return [notice for notice in notices if notice.params["count"]]


def void_replaced(changes: Sequence[RowChange], record: Import, actor: Actor) -> None:
    by_event = defaultdict(list)
    for each in applied(changes):
        by_event[each.stored.event].append(each)
    for event in Event.objects.filter(pk__in=by_event).order_by("pk"):
        lock_event(event.pk)
        cards = Scorecard.objects.in_bulk([each.stored.scorecard for each in by_event[event.pk]])
        for each in by_event[event.pk]:
            card = cards.get(each.stored.scorecard)
            if card is None or card.version != each.stored.version:
                raise Conflict(
                    say("import_overtaken", "The club kept changing during the import. Try again.")
                )
            successor = each.row.digest if each.row else ""
            record.replaced.create(scorecard=card, round_id=card.round_id, successor=successor)
        reason = say("row_replaced", "Voided, as its row in the sheet has changed or gone")
        void_scorecards(event, cards, actor, reason)


def to_be_restored(record: Import) -> list[ReplacedMatch]:
    """For an import that is being undone, while its own matches are still there."""
    replaced_again = ReplacedMatch.objects.filter(scorecard__in=record.matches.values("scorecard"))
    later, returning = defaultdict(list), []
    for each in replaced_again:
        later[record.matches.get(scorecard=each.scorecard_id).digest].append(each)
    for each in record.replaced.select_related("scorecard__event").order_by("pk"):
        if later[each.successor]:
            # A later import has replaced the successor too, and answers for this match from now on.
            heir = later[each.successor].pop()
            each.record_id, each.successor = heir.record_id, heir.successor
            each.save()
        elif back := _brought_back(each):
            each.record_id, each.successor = back.source_id, back.digest
            each.save()
        else:
            returning.append(each)
    return returning


def _brought_back(replaced: ReplacedMatch) -> ImportedMatch | None:
    """The same match from a later import, after its row had returned to the sheet."""
    own = ImportedMatch.objects.filter(scorecard=replaced.scorecard_id).values("digest")
    spoken_for = ReplacedMatch.objects.filter(successor__in=own).values("record")
    later = ImportedMatch.objects.filter(source__gt=replaced.record_id, digest__in=own)
    later = later.filter(scorecard__round__event=replaced.scorecard.event_id)
    return later.exclude(source__in=spoken_for).first()


def changed_by_imports(scorecards: Iterable[int]) -> Counter[int]:
    """How often each was voided or restored by one."""
    logged = LogEntry.objects.filter(action__in=("row_replaced", "row_restored"))
    return Counter(
        card
        for batch in batches(scorecards)
        for card in logged.filter(scorecard__in=batch).values_list("scorecard", flat=True)
    )


def restore(replaced: ReplacedMatch, actor: Actor) -> None:
    card, event = replaced.scorecard, replaced.scorecard.event
    lock_event(event.pk)
    round_ = Round.objects.filter(pk=replaced.round_id or 0, event=event).first()
    round_ = round_ or Round.objects.create(
        event=event,
        stage=event.stages.earliest("number"),
        number=(event.rounds.aggregate(last=Max("number"))["last"] or 0) + 1,
        date=card.played_at.astimezone(event.club.zone).date(),
        by_hand=True,
    )
    tables = set(round_.scorecards.values_list("table", flat=True))
    Scorecard.objects.filter(pk=card.pk).update(
        state=Scorecard.State.FINISHED,
        round=round_,
        table=max(tables) + 1 if card.table in tables else card.table,
        version=F("version") + 1,
    )
    summary = say("row_restored", "Counts again, as the import that voided it was undone")
    log.record(event, actor, summary, scorecard=card)
    replaced.delete()
