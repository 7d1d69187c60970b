"""Events for the tests of the hall's pages and of paper. All names are made up."""

from leagues.models import Scorecard
from tests import factories

AWKWARD_NAMES = [
    "Őrsné Szentgyörgyi-Hódmezővásárhelyi Zsuzsanna",
    "Ádám Tűzkő",
    "Jörg Müller-Lüdenscheidt",
    "Łucja <b>Żółć</b>",
    "Zoë O’Brien",
    "Ede",
]


def names(count):
    return [*AWKWARD_NAMES, *(f"Player {number:03}" for number in range(count))][:count]


def win_for_first(cards):
    for card in cards:
        if Scorecard.objects.get(pk=card.pk).state != Scorecard.State.FINISHED:
            factories.hand_in(card, totals=[7, 3])


def schnapsen(club, format, count, rounds=0, **settings):
    """After this many rounds, each won by whoever sat first."""
    event = factories.make_event(club, "schnapsen", format, names(count), **settings)
    for _ in range(rounds):
        win_for_first(factories.draw(event))
    return event
