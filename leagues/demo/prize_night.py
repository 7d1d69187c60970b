"""The made-up club's Preisschnapsen: one with takings and prizes, and one to sign up for."""

from datetime import time, timedelta
from decimal import Decimal
from random import Random

from django.utils import timezone

from leagues.core.actors import COMMAND, VISITOR
from leagues.events.services import entries, events
from leagues.events.services.set_up import set_up_event
from leagues.models import Club, Event
from leagues.sign_up.services.sign_ups import sign_up_member, sign_up_stranger
from leagues.takings.services.prizes import add_prize

PRIZES = (
    {"place": 1, "share": Decimal(40), "thing": "A whole ham"},
    {"place": 2, "share": Decimal(25)},
    {"place": 3, "share": Decimal(15)},
    {"place": 4, "amount": Decimal("7.50")},
    {"place": 1, "category": "Juniors", "thing": "A pack of cards"},
)
# One of them is a member who has mistyped her name, for staff to match.
STRANGERS = ("Willi Wenzel", "Teresa Trump", "Sepp Schneider", "Uschi Ultimo", "Peter Pagat")
PLACES, MEMBERS_SIGNED_UP = 8, 5


def hold_prize_nights(club: Club, rng: Random) -> None:
    """Call after the programme, whose Preisschnapsen has been played."""
    past = club.events.get(slug="preisschnapsen")
    events.update_event(past, COMMAND, fee=Decimal("12.50"))
    for prize in PRIZES:
        add_prize(past, COMMAND, **prize)
    for entry in past.entries.all()[1:]:
        entries.update_entry(entry, COMMAND, checked_in=True, paid=True)
    coming = _announce(past)
    members = list(club.players.filter(entries__event=past).exclude(name="Theresa Trump"))
    for member in rng.sample(members, MEMBERS_SIGNED_UP):
        sign_up_member(coming, member, member)
    for number, name in enumerate(STRANGERS):
        sign_up_stranger(coming, name, VISITOR, address=f"made up {number}")


def _announce(past: Event) -> Event:
    return set_up_event(
        past.club,
        COMMAND,
        like=past,
        slug="next-preisschnapsen",
        name="The next Preisschnapsen",
        date=timezone.localdate(timezone=past.club.zone) + timedelta(days=21),
        start_time=time(14),
        public=True,
        game=past.game,
        format=past.stages.get().format,
        format_options={"lives": 2, "rebuy": True},
        sign_up=Event.SigningUp.OPEN,
        capacity=PLACES,
        rebuy_fee=Decimal(5),
    )
