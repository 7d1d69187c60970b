from leagues.core.actors import VISITOR
from leagues.core.naming import entry_names
from leagues.sign_up.services.sign_ups import sign_up_stranger
from tests.factories import make_event


def open_event(club, game="schnapsen", format="lives", **settings):
    return make_event(club, game, format, **{"sign_up": "open"} | settings)


def sign_up(event, name, **more):
    """The first ticket."""
    return sign_up_stranger(event, name, VISITOR, **{"address": "127.0.0.1"} | more)[1][0]


def states(event):
    return [(each.name or each.player.name, each.state) for each in event.sign_ups.all()]


def playing(event):
    names = entry_names(event, public=True)
    return [names[entry.pk] for entry in event.entries.filter(withdrawn_in=None)]
