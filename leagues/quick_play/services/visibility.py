"""Whether visitors see a club's quick games."""

from django.db import transaction

from games.errors import Conflict
from games.messages import say
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.versions import outdate
from leagues.models import ALL_TIME, Club


def is_public(club: Club) -> bool:
    """As all the earlier ones are. The first is public in a club that publishes its tables."""
    earlier = club.events.filter(casual=True)
    if earlier.exists():
        return not earlier.filter(public=False).exists()
    keeps_table_private = club.seasons.filter(slug=ALL_TIME, public=False).exists()
    return club.events.filter(public=True).exists() and not keeps_table_private


def set_public(club: Club, public: bool, actor: Actor) -> None:
    """All that were played, and so those to come."""
    with transaction.atomic():
        lock_club(club.pk)
        days = club.events.filter(casual=True)
        if not days.exists():
            raise Conflict(say("no_quick_games", "Start a quick game first."))
        changed = days.exclude(public=public)
        outdate(changed)
        if changed.update(public=public):
            summary = (
                say("quick_play_published", "Quick games made public")
                if public
                else say("quick_play_withdrawn", "Quick games made private")
            )
            log.record(club, actor, summary, after={"public": public})
