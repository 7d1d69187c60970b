"""Who sits at a table: joining and leaving between deals, and substitutes."""

from collections.abc import Sequence

from django.db.models import F

from games.errors import Conflict, Refusal
from games.fields import PerSide
from games.messages import Ref, say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, ask_first
from leagues.core.versions import changing
from leagues.decks import services as decks
from leagues.models import EntryPlayer, Player, Scorecard, Seat, SitOut, Substitute
from leagues.rounds.services.cautions import question_before_seating, still_playing_elsewhere
from leagues.rounds.services.consequences import round_of
from leagues.rounds.services.tables import check_can_play, check_lineups
from leagues.scorecards.services.editing import Change, Edited, edit_scorecard
from leagues.scorecards.services.leavers import may_leave, resting_fact
from leagues.scorecards.services.opening import OpenScorecard

BY_LINE_UP = say("teams_keep_seats", "To change who plays, change the board’s line-up.")


def join_table(
    scorecard: Scorecard, entry_id: int, change: Change, partners: Sequence[int] = ()
) -> OpenScorecard:
    """Newcomers are a new side that has sat out the earlier deals.

    A side that left comes back whole, and gets its column back.
    """

    def edit(opened: OpenScorecard) -> Edited:
        event, own = opened.scorecard.event, opened.seats_with(entry_id)
        is_back = bool(own) and own[0].gone
        _check_open(opened, is_allowed=event.rules.game.come_and_go or is_back)
        entries = [seat.entry_id for seat in own] if is_back else [entry_id, *partners]
        check_can_play(event, entries, "entry")
        if is_back and set(partners) <= set(entries):
            for seat in own:
                seat.gone = False
                seat.save(update_fields=["gone"])
            decks.release_clashing(opened.scorecard)
        elif seated := [each for each in (entry_id, *partners) if each in opened.entries]:
            named = Ref("entry", seated[0])
            raise Conflict(say("already_seated", "%(entry)s is already seated.", entry=named))
        else:
            _add_side(opened, entries)
        summary = say("seat_taken", "%(entry)s joined the table", entry=_named(entries))
        return Edited(summary, warning=still_playing_elsewhere(scorecard, entries))

    return edit_scorecard(scorecard, change, ["join", entry_id, *partners], edit)


def leave_table(scorecard: Scorecard, entry_id: int, change: Change) -> OpenScorecard:
    """The entry's whole side leaves. It keeps the deals played so far, and hands back its deck."""

    def edit(opened: OpenScorecard) -> Edited:
        game, own = opened.scorecard.event.rules.game, opened.seats_with(entry_id)
        _check_open(opened, is_allowed=game.come_and_go or bool(resting_fact(game)))
        if not own or own[0].gone:
            named = Ref("entry", entry_id)
            raise Refusal(
                say("not_at_table", "%(entry)s is not at this table.", entry=named), "entry"
            )
        if not may_leave(opened):
            message = say(
                "too_few_would_stay",
                "Too few would be left to play. Name a substitute, or end the match as it stands.",
            )
            raise Conflict(message, "entry")
        for seat in own:
            seat.gone, seat.deck = True, None
            seat.save(update_fields=["gone", "deck"])
        leavers = _named([seat.entry_id for seat in own])
        return Edited(say("seat_left", "%(entry)s left the table", entry=leavers))

    return edit_scorecard(scorecard, change, ["leave", entry_id], edit)


def _named(entries: Sequence[int]) -> list[Ref]:
    return [Ref("entry", entry) for entry in entries]


def set_substitute(
    scorecard: Scorecard,
    replaces: int,
    player: int | None,
    actor: Actor,
    *,
    confirm: Confirm = True,
) -> None:
    """`player` plays this match for `replaces`; both are player ids. `None` takes that back."""
    with changing(scorecard.event):
        if scorecard.event.fixture:
            raise Conflict(BY_LINE_UP)
        members = EntryPlayer.objects.filter(entry__seats__scorecard=scorecard)
        seat_of = dict(members.values_list("player", "entry__seats"))
        if replaces not in seat_of:
            raise Refusal(
                say("player_not_at_table", "That player is not at this table."), "replaces"
            )
        Substitute.objects.filter(seat=seat_of[replaces], replaces=replaces).delete()
        regular = Ref("player", replaces)
        if player is None:
            summary = say("substitute_removed", "No substitute for %(regular)s", regular=regular)
        else:
            _check_substitute(scorecard, player, is_seated=player in seat_of)
            own = scorecard.event.entries.filter(players=player).values_list("pk", flat=True)
            if busy := still_playing_elsewhere(scorecard, list(own)):
                ask_first(question_before_seating(busy), confirm)
            Substitute.objects.create(
                seat_id=seat_of[replaces], replaces_id=replaces, player_id=player
            )
            summary = say(
                "substitute_set",
                "%(player)s plays for %(regular)s",
                player=Ref("player", player),
                regular=regular,
            )
        # Ratings are replayed when a finished scorecard's version changes.
        Scorecard.objects.filter(pk=scorecard.pk).update(version=F("version") + 1)
        log.record(scorecard.event, actor, summary, scorecard=scorecard)


def _check_substitute(scorecard: Scorecard, player: int, *, is_seated: bool) -> None:
    if not Player.objects.filter(club=scorecard.event.club_id, pk=player, forgotten=False).exists():
        raise Refusal(say("unknown_player", "The club has no such player."), "player")
    if is_seated or Substitute.objects.filter(seat__scorecard=scorecard, player=player).exists():
        raise Refusal(say("substitute_seated", "That player is already at this table."), "player")


def _check_open(opened: OpenScorecard, *, is_allowed: bool) -> None:
    game = opened.scorecard.event.rules.game
    if opened.scorecard.event.fixture:
        raise Conflict(BY_LINE_UP)
    if not is_allowed:
        message = say(
            "fixed_seats", "In %(game)s, seats are kept for the whole match.", game=game.name
        )
        raise Conflict(message)
    if opened.scorecard.has_outcome:
        raise Conflict(say("already_finished", "This match is already finished."))


def _add_side(opened: OpenScorecard, entries: Sequence[int]) -> None:
    scorecard, round_ = opened.scorecard, round_of(opened.scorecard)
    game, stage, side = scorecard.event.rules.game, round_.stage, len(opened.sides)
    game.check_sides(side + 1)
    if stage.kind.has_draw:
        in_stage = stage.number == 1 or set(entries) <= set(stage.lineup)
        seated = Seat.objects.filter(scorecard__round=round_, entry__in=entries).exists()
        if scorecard.decisive or seated or not in_stage or stage.kind.side_size > 1:
            message = say(
                "not_free_to_join",
                "The draw does not let %(entry)s join this table.",
                entry=_named(entries),
            )
            raise Conflict(message, "entry")
    check_lineups(scorecard.event, stage.kind, [[*opened.sides, entries]], "entry")
    SitOut.objects.filter(round=round_, entry__in=entries).delete()
    opened.seats += [
        Seat.objects.create(scorecard=scorecard, entry_id=entry, side=side, position=position)
        for position, entry in enumerate(entries)
    ]
    columns = [field.name for field in game.facts if isinstance(field, PerSide)]
    opened.deals = [
        facts | {name: [*facts[name], None] for name in columns} for facts in opened.deals
    ]
