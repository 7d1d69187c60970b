"""What each entry has to pay, and what it has paid. All sums are in cents."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from leagues.core.records import load_event
from leagues.events.services.rebuys import has_lapsed_rebuy
from leagues.models import Entry, Event, Seat, SitOut
from scoring.money.cents import to_cents


@dataclass(frozen=True)
class Charge:
    """One fee of one entry. `tick` is the entry's field that says it is paid."""

    entry: int
    tick: str
    cents: int
    is_due: bool
    is_paid: bool


@dataclass(frozen=True)
class Takings:
    charges: list[Charge]

    @property
    def due(self) -> int:
        """What there is once everyone has settled up. Shares are shares of this."""
        return sum(each.cents for each in self.charges if each.is_due)

    @property
    def paid(self) -> int:
        return sum(each.cents for each in self.charges if each.is_paid)

    @property
    def owing(self) -> int:
        return sum(each.cents for each in self.charges if each.is_due and not each.is_paid)

    @property
    def to_refund(self) -> int:
        return sum(each.cents for each in self.charges if each.is_paid and not each.is_due)


def takings_of(event: Event) -> Takings:
    """Whoever has had no table owes nothing once they have withdrawn, or stayed away unpaid."""
    fee, rebuy_fee = to_cents(event.fee), to_cents(event.rebuy_fee)
    if not fee and not rebuy_fee:
        return Takings([])
    seats = Seat.objects.filter(entry=OuterRef("pk"), scorecard__event=OuterRef("event"))
    entries = list(event.entries.annotate(sat=Exists(seats)))
    rebought = _rebought(event, list(entries)) if rebuy_fee else set()
    away = SitOut.objects.filter(round__event=event).exclude(kind=SitOut.Kind.BYE)
    stayed_away, charges = set(away.values_list("entry", flat=True)), []
    for entry in entries:
        is_expected = not entry.withdrawn and (entry.paid or entry.pk not in stayed_away)
        charges += [
            Charge(entry.pk, "paid", fee, entry.sat or is_expected, entry.paid),
            Charge(entry.pk, "rebuy_paid", rebuy_fee, entry.pk in rebought, entry.rebuy_paid),
        ]
    return Takings([each for each in charges if each.cents and (each.is_due or each.is_paid)])


def _rebought(event: Event, entries: list[Entry]) -> set[int]:
    """Without those whose loss has since been corrected."""
    bought = [entry.pk for entry in entries if entry.extra_lives]
    if not bought:
        return set()
    record = load_event(event)
    return {entry for entry in bought if not has_lapsed_rebuy(record, entry)}
