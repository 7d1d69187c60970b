"""Short ways to run an event through the services. Entries go by their players' names."""

from leagues.core.actors import COMMAND
from leagues.core.naming import entry_names
from leagues.core.records import load_event
from leagues.models import Scorecard
from leagues.rounds.services import rounds
from tests.factories import hand_in, standings_rows


def ids(event, names):
    known = {name: pk for pk, name in entry_names(event, public=False).items()}
    return [known[name] for name in names]


def entry(event, name):
    return event.entries.get(pk=ids(event, [name])[0])


def seated(card):
    names = entry_names(card.event, public=False)
    return [names[seat.entry_id] for seat in card.seats.all()]


def pairs(cards):
    return {"".join(sorted(seated(card))) for card in cards}


def next_round(event, by_hand=None, **more):
    number = rounds.next_round_number(load_event(event))
    return rounds.draw_round(event, number, COMMAND, by_hand, **more)


def by_hand(event, *tables, **others):
    """Tables such as "AB"; gives their scorecards."""
    sit_outs = {kind: ids(event, names) for kind, names in others.items()}
    typed = rounds.HandDraw([ids(event, table) for table in tables], **sit_outs)
    return list(next_round(event, typed).scorecards.all())


def win(card, name, **more):
    return hand_in(card, winners=[seated(card).index(name)], **more)


def alphabet_wins(event):
    """At every table still out, the name that sorts first wins."""
    for card in event.scorecards.filter(state=Scorecard.State.PLAYING):
        win(card, min(seated(card)))


def play_rounds(event, count):
    for _ in range(count):
        next_round(event)
        alphabet_wins(event)


def ranking(event, stage=None):
    return [(row["name"], row["rank"]) for row in standings_rows(event, stage)]


def points(event, stage=None):
    return {row["name"]: row["metrics"]["points"] for row in standings_rows(event, stage)}
