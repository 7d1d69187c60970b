"""The club's packs, and which table has which."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from games.decks import PATTERNS, commonest_back, deck_suits
from games.errors import Conflict, Refusal
from games.messages import say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.names import clean_name, name_key
from leagues.core.validation import apply_changes, check_model
from leagues.core.versions import changing, outdate
from leagues.models import UNFINISHED, Deck, Event, Round, Scorecard, Seat
from leagues.rounds.services.consequences import round_of


def check_deck(deck: Deck) -> None:
    deck.back, deck.name = clean_name(deck.back), clean_name(deck.name)
    check_model(deck)
    sizes = PATTERNS[deck.pattern].sizes
    if deck.size not in sizes:
        message = say("deck_size", "Decks of this pattern have %(sizes)s cards.", sizes=sizes)
        raise Refusal(message, "size")
    for scorecard in _scorecards_using(deck).filter(state__in=UNFINISHED) if deck.pk else ():
        others = [seat.deck for seat in scorecard.seats.all() if seat.deck and seat.deck != deck]
        _check_table(scorecard.event, [deck, *others], "back")


def save_deck(deck: Deck, actor: Actor, changes: Mapping[str, Any] | None = None) -> Deck:
    with transaction.atomic():
        if deck.pk:
            outdate(Event.objects.filter(pk__in=_scorecards_using(deck).values("event")))
        apply_changes(deck, changes)
        check_deck(deck)
        fields = ("pattern", "size", "back", "name", "active")
        before = Deck.objects.filter(pk=deck.pk).values(*fields).first()
        deck.save()
        after = {name: getattr(deck, name) for name in fields}
        summary = say("deck_saved", "Deck %(number)s saved", number=deck.pk)
        log.record(deck.club, actor, summary, before=before, after=after)
    return deck


def delete_deck(deck: Deck, actor: Actor) -> None:
    with transaction.atomic():
        outdate(Event.objects.filter(pk__in=_scorecards_using(deck).values("event")))
        log.record(deck.club, actor, say("deck_deleted", "Deck %(number)s deleted", number=deck.pk))
        deck.delete()


def suitable_decks(event: Event) -> list[Deck]:
    game = event.rules.game
    decks = Deck.objects.filter(club=event.club_id, active=True)
    return [deck for deck in decks if deck_suits(game, deck.pattern, deck.size)]


def club_pattern(event: Event) -> str:
    """The pattern to assume at a table without a deck: the club's only one, else the game's."""
    patterns = {deck.pattern for deck in suitable_decks(event)}
    if len(patterns) == 1:
        return patterns.pop()
    own = event.rules.game.pattern
    return own if own in patterns or not patterns else Deck.Pattern.FRENCH


def table_pattern(
    scorecard: Scorecard, seats: Iterable[Seat] = (), usual: str = Deck.Pattern.FRENCH
) -> str:
    """The pattern whose names for suits and courts this table's forms use."""
    deck = scorecard.deck or next((seat.deck for seat in seats if seat.deck_id), None)
    return deck.pattern if deck else usual


def assign_decks(scorecard: Scorecard, deck_ids: Sequence[int | None], actor: Actor) -> None:
    """One id for the table; or one for each side where every side has its own deck."""
    with changing(scorecard.event):
        holders = _holders(scorecard)
        if len(deck_ids) != len(holders):
            message = say(
                "deck_count", "Decks needed at this table: %(count)s.", count=len(holders)
            )
            raise Refusal(message, "decks")
        own = {deck.pk: deck for deck in Deck.objects.filter(club=scorecard.event.club_id)}
        if any(pk is not None and pk not in own for pk in deck_ids):
            raise Refusal(say("unknown_deck", "The club has no such deck."), "decks")
        chosen = [own[pk] for pk in deck_ids if pk is not None]
        _check_table(scorecard.event, chosen, "decks")
        elsewhere = _in_use_elsewhere(scorecard) if scorecard.state in UNFINISHED else {}
        for deck in chosen:
            if deck.pk in elsewhere:
                message = say(
                    "deck_in_use",
                    "The deck “%(deck)s” is at table %(table)s.",
                    deck=str(deck),
                    table=elsewhere[deck.pk],
                )
                raise Conflict(message, "decks")
        _give(scorecard, holders, deck_ids, actor)


def hand_out_decks(scorecard: Scorecard, actor: Actor) -> None:
    """Give a free, suitable deck to every place at the table that has none."""
    with changing(scorecard.event):
        holders = _holders(scorecard)
        elsewhere = _in_use_elsewhere(scorecard)
        backs = {name_key(holder.deck.back) for holder in holders if holder.deck}
        suitable = suitable_decks(scorecard.event)
        free = {deck.pk: name_key(deck.back) for deck in suitable if deck.pk not in elsewhere}
        ids = []
        for holder in holders:
            if holder.deck_id or (isinstance(holder, Seat) and holder.gone):
                ids.append(holder.deck_id)
                continue
            back = commonest_back(each for each in free.values() if each not in backs)
            backs.add(back)
            ids.append(next(pk for pk in free if free[pk] == back))
        _give(scorecard, holders, ids, actor)


def hand_out_round(round_: Round, actor: Actor) -> None:
    """Table by table. When the decks run out, the tables already served keep theirs."""
    scorecards = round_.scorecards.tables().filter(state=Scorecard.State.PLAYING)
    for scorecard in scorecards.select_related("event"):
        hand_out_decks(scorecard, actor)


def release_clashing(scorecard: Scorecard) -> None:
    """A reopened table gives up the decks that have moved on to other tables."""
    elsewhere = _in_use_elsewhere(scorecard)
    Seat.objects.filter(scorecard=scorecard, deck__in=elsewhere).update(deck=None)
    Scorecard.objects.filter(pk=scorecard.pk, deck__in=elsewhere).update(deck=None)


def _holders(scorecard: Scorecard) -> Sequence[Scorecard | Seat]:
    scorecard.refresh_from_db(fields=["deck", "state", "round"])
    round_of(scorecard)
    if scorecard.is_fixture:
        raise Conflict(say("fixture_has_no_decks", "Decks go to a fixture’s boards."))
    if scorecard.event.rules.game.deck_per_side:
        return list(Seat.objects.filter(scorecard=scorecard, position=0).select_related("deck"))
    return [scorecard]


def _give(
    scorecard: Scorecard,
    holders: Sequence[Scorecard | Seat],
    ids: Sequence[int | None],
    actor: Actor,
) -> None:
    before = [holder.deck_id for holder in holders]
    if before == list(ids):
        return
    for holder, pk in zip(holders, ids, strict=True):
        holder.deck_id = pk
        holder.save(update_fields=["deck"])
    summary = say("decks_assigned", "Decks changed")
    log.record(
        scorecard.event,
        actor,
        summary,
        before={"decks": before},
        after={"decks": [*ids]},
        scorecard=scorecard,
    )


def _check_table(event: Event, decks: Sequence[Deck], field: str) -> None:
    game = event.rules.game
    backs = set()
    for deck in decks:
        if not deck_suits(game, deck.pattern, deck.size):
            message = say(
                "deck_unsuitable",
                "The deck “%(deck)s” lacks cards that %(game)s needs.",
                deck=str(deck),
                game=game.name,
            )
            raise Refusal(message, field)
        if name_key(deck.back) in backs:
            message = say(
                "same_back", "Two decks at one table have the back “%(back)s”.", back=deck.back
            )
            raise Refusal(message, field)
        backs.add(name_key(deck.back))


def _scorecards_using(deck: Deck) -> QuerySet[Scorecard]:
    at_seat = Seat.objects.filter(deck=deck).values("scorecard")
    return Scorecard.objects.filter(Q(deck=deck) | Q(pk__in=at_seat))


def _in_use_elsewhere(scorecard: Scorecard) -> dict[int, int]:
    """Table numbers by deck id, for the round's other unfinished tables."""
    others = Scorecard.objects.filter(round=scorecard.round_id, state__in=UNFINISHED).exclude(
        pk=scorecard.pk
    )
    held = [*others.values_list("deck", "table"), *others.values_list("seats__deck", "table")]
    return {deck: table for deck, table in held if deck}
