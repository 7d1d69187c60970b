"""A club's players."""

from itertools import count

from django.db import transaction
from django.db.models import QuerySet, RestrictedError
from django.db.models.deletion import ProtectedError

from games.errors import Conflict, Refusal
from games.messages import Ref, say
from leagues.models import Club, Event, Player, User
from leagues.names import clean_name, name_key
from leagues.services import log
from leagues.services.validation import check_model
from leagues.services.versions import outdate

MOST_CATEGORIES = 20
LONGEST_CATEGORY = 40


def namesakes(player: Player) -> QuerySet[Player]:
    same = Player.objects.filter(club=player.club_id, name_key=name_key(player.name))
    return same.exclude(pk=player.pk).exclude(forgotten=True)


def add_player(club: Club, name: str, user: User | None) -> Player:
    return save_player(Player(club=club, name=name), user)


def check_player(player: Player) -> None:
    """A namesake with nothing to tell them apart gets a number: "Anna Berger (2)"."""
    player.make_keys()
    player.distinction = clean_name(player.distinction)
    player.categories = _clean_categories(player.categories)
    check_model(player)
    taken = {name_key(other.distinction) for other in namesakes(player)}
    if name_key(player.distinction) in taken:
        if player.distinction:
            message = say("same_distinction", "A namesake is already told apart in this way.")
            raise Refusal(message, "distinction")
        player.distinction = next(str(n) for n in count(2) if str(n) not in taken)


def save_player(player: Player, user: User | None) -> Player:
    with transaction.atomic():
        # Two namesakes added at once must not get the same number.
        Club.objects.select_for_update(no_key=True).get(pk=player.club_id)
        check_player(player)
        is_new = player.pk is None
        player.save()
        named = Ref("player", player.pk)
        if is_new:
            log.record(player.club, user, say("player_added", "%(player)s added", player=named))
        else:
            log.record(player.club, user, say("player_changed", "%(player)s changed", player=named))
            outdate(Event.objects.filter(club=player.club_id, entries__players=player))
    return player


def delete_player(player: Player, user: User | None) -> None:
    try:
        with transaction.atomic():
            named = Ref("player", player.pk)
            log.record(player.club, user, say("player_deleted", "%(player)s deleted", player=named))
            player.delete()
    except (ProtectedError, RestrictedError) as error:
        message = say(
            "player_has_results",
            "This player is in an event. Hide or forget them instead, which keeps every number.",
        )
        raise Conflict(message) from error


def _clean_categories(given: object) -> list[str]:
    if (
        not isinstance(given, list)
        or len(given) > MOST_CATEGORIES
        or not all(isinstance(each, str) and len(each) <= LONGEST_CATEGORY for each in given)
    ):
        message = say(
            "bad_categories",
            "Give at most %(most)s categories of at most %(length)s letters each.",
            most=MOST_CATEGORIES,
            length=LONGEST_CATEGORY,
        )
        raise Refusal(message, "categories")
    return list({name_key(each): clean_name(each) for each in given if clean_name(each)}.values())
