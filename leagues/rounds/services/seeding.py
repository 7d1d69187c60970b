"""The order in which entries begin a stage."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from leagues.core.records import EventRecord, load_event
from leagues.models import Event, Signing, Stage
from leagues.ratings.services.ratings import ratings_now
from scoring.ratings import AVERAGE_RATING


def seeded(record: EventRecord, stage: Stage, ranked: Sequence[int]) -> list[int]:
    """The strongest first. `ranked` is the order that the stage before left them in."""
    event = record.event
    seeding = stage.kind.seeding(stage.format_options, is_first=stage.number == 1)
    if seeding == "lot":
        return sorted(ranked, key=lambda entry: record.entries[entry].lot)
    if seeding == "entry_order":
        return sorted(ranked)
    if seeding != "rating":
        return list(ranked)
    ratings = {each.player: each.rating for each in ratings_now(event.club, event.game).players}
    people = {each.id: each.people for each in record.stages[0].plain.entrants}
    squads = _squads(event) if event.fixture else people
    strengths = {e: [ratings.get(p, AVERAGE_RATING) for p in squads[e]] for e in ranked}
    return sorted(ranked, key=lambda entry: -fmean(strengths[entry] or [AVERAGE_RATING]))


def seed_ahead(event: Event) -> None:
    """Where the first order is itself the table, keep it up to date until play begins.

    Call with the event locked, after a change to its entries or its first stage.
    """
    stage = event.stages.get(number=1)
    if stage.rounds.exists() or not (stage.kind.has_own_order or stage.lineup):
        return
    record = load_event(event)
    lineup = seeded(record, stage, list(record.entries)) if stage.kind.has_own_order else []
    Stage.objects.filter(pk=stage.pk).update(lineup=lineup)


def _squads(event: Event) -> dict[int, frozenset[int]]:
    squads: dict[int, frozenset[int]] = defaultdict(frozenset)
    signed = Signing.objects.filter(team__entries__event=event, left=None)
    for entry, player in signed.values_list("team__entries", "player"):
        squads[entry] |= {player}
    return squads
