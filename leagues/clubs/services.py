"""Creating and changing clubs."""

from django.db import IntegrityError, transaction

from games.errors import Conflict
from games.messages import say
from leagues.core import log
from leagues.core.actors import Actor, account_of
from leagues.core.names import clean_name
from leagues.core.validation import check_model
from leagues.core.versions import outdate
from leagues.models import Club, Membership, Role

CLUB_FIELDS = ("name", "slug", "description", "time_zone", "language")


def save_club(club: Club, actor: Actor) -> Club:
    """Whoever creates a club becomes its owner."""
    club.name = clean_name(club.name)
    check_model(club)
    before = Club.objects.filter(pk=club.pk).values(*CLUB_FIELDS).first()
    try:
        with transaction.atomic():
            club.save()
            if (owner := account_of(actor)) and not before:
                Membership.objects.create(club=club, user=owner, role=Role.OWNER)
            after = {name: getattr(club, name) for name in CLUB_FIELDS}
            log.record(club, actor, say("club_saved", "Club saved"), before=before, after=after)
            outdate(club.events.all())
            outdate(club.seasons.all())
            outdate(club.histories.all())
    except IntegrityError as error:
        message = say("slug_taken", "The short name “%(slug)s” is taken.", slug=club.slug)
        raise Conflict(message, "slug") from error
    return club
