"""Someone playing one match in another's place."""

from django.db.models import F

from games.errors import Conflict, Refusal
from games.messages import Ref, say
from leagues.models import EntryPlayer, Player, Scorecard, Seat, Substitute, User
from leagues.services import log
from leagues.services.consequences import card_round
from leagues.services.versions import changing


def set_substitute(card: Scorecard, replaces: int, player: int | None, user: User | None) -> None:
    """By player ids; `None` gives the seat back. The entry keeps the result either way."""
    event = card.event
    with changing(event):
        card.refresh_from_db(fields=["round"])
        card_round(card)
        regular = Ref("player", replaces)
        seat = Seat.objects.filter(scorecard=card, entry__members__player=replaces).first()
        if seat is None:
            raise Refusal(say("not_seated", "That player is not at this table."), "replaces")
        seat.substitutes.filter(replaces=replaces).delete()
        if player is None:
            summary = say("substitute_removed", "%(player)s plays after all", player=regular)
        else:
            _check_free(card, player)
            Substitute.objects.create(seat=seat, replaces_id=replaces, player_id=player)
            summary = say(
                "substitute_set",
                "%(substitute)s stands in for %(player)s",
                substitute=Ref("player", player),
                player=regular,
            )
        # The new version is what tells ratings that this match has changed.
        Scorecard.objects.filter(pk=card.pk).update(version=F("version") + 1)
        log.record(event, user, summary, scorecard=card)


def _check_free(card: Scorecard, player: int) -> None:
    if not Player.objects.filter(club=card.event.club_id, pk=player, forgotten=False).exists():
        raise Refusal(say("unknown_player", "The club has no such player."), "player")
    if (
        EntryPlayer.objects.filter(entry__seats__scorecard=card, player=player).exists()
        or Substitute.objects.filter(seat__scorecard=card, player=player).exists()
    ):
        raise Conflict(say("substitute_seated", "That player is already at this table."), "player")
