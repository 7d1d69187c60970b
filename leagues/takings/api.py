from django.db.models import QuerySet
from rest_framework import serializers as out
from rest_framework.response import Response

from leagues.api.base import EVENT, ApiView, operation
from leagues.api.fields import Whole, texts
from leagues.api.shapes import Json, ModelInput, ModelOutput, Output, changes_to, page_of
from leagues.events.api.money import Money, exact_amount
from leagues.events.services.entries import MOST_ENTRIES
from leagues.models import Prize, Role
from leagues.standings.display.prizes import PrizeLine, prize_order
from leagues.standings.services.standings import published_standings
from leagues.takings.display import cash_summary
from leagues.takings.services import prizes
from scoring.money.cents import to_amount

PRIZE_LIST = EVENT + "prize-list/"


class NewPrize(ModelInput):
    """Give a `thing`, or money as an `amount` or a `share`, or a thing and money."""

    place = Whole(1, MOST_ENTRIES)
    amount = Money()
    share = Money(help_text="In per cent of the takings.")

    class Meta:
        model = Prize
        fields = prizes.DETAILS
        extra_kwargs = {"category": {"help_text": "Of players. Empty for the whole event."}}


PrizeChanges = changes_to(NewPrize)


class PrizeDetails(ModelOutput):
    class Meta:
        model = Prize
        fields = ("id", *prizes.DETAILS)

    share = exact_amount(allow_null=True)
    amount = exact_amount(allow_null=True)


class PrizeWinner(Output):
    entry = out.IntegerField()
    name = out.CharField()
    things = texts()
    amount = exact_amount()


class PrizeAward(Output):
    category = out.CharField()
    first = out.IntegerField()
    last = out.IntegerField(help_text="Above `first` where level entries pool their places.")
    things = texts()
    amount = exact_amount()
    winners = PrizeWinner(many=True, help_text="Empty while the place is open, or if unreached.")
    needs_decider = out.BooleanField(help_text="Level entries would have to share a thing.")


class PrizeAwards(Output):
    stale = out.BooleanField()
    final = out.BooleanField()
    currency = out.CharField()
    awards = PrizeAward(many=True)


class EntryCharge(Output):
    entry = out.IntegerField()
    name = out.CharField()
    rebuy = out.BooleanField()
    amount = exact_amount()
    due = out.BooleanField(help_text="False for one that was paid and is to be refunded.")
    paid = out.BooleanField()


class Cash(Output):
    stale = out.BooleanField()
    currency = out.CharField()
    due = exact_amount(help_text="The takings once everyone has settled up.")
    paid = exact_amount()
    owing = exact_amount()
    to_refund = exact_amount()
    prize_money = exact_amount(
        help_text="All on offer, and once the event is over all that was won."
    )
    left = exact_amount(help_text="`due` less `prize_money`.")
    charges = EntryCharge(many=True)


def _digits(cents: int) -> str:
    return f"{to_amount(cents):.2f}"


def _award(category: str, line: PrizeLine) -> Json:
    award = line.award
    winners = [
        {"entry": each.entry, "name": each.name, "things": line.things_each}
        | {"amount": _digits(each.cents)}
        for each in line.winners
    ]
    return {
        "category": category,
        "first": award.first,
        "last": award.last,
        "things": award.things,
        "amount": _digits(award.cents),
        "winners": winners,
        "needs_decider": award.needs_decider,
    }


class TakingsView(ApiView, at=EVENT + "takings/"):
    @operation("Read the cash summary", Cash, role=Role.DIRECTOR)
    def get(self) -> Json:
        summary = cash_summary(self.event)
        sums = {
            name: getattr(summary.takings, name) for name in ("due", "paid", "owing", "to_refund")
        }
        sums |= {"prize_money": summary.prize_money, "left": summary.left}
        charges = [
            {"entry": each.entry, "name": name, "rebuy": each.tick == "rebuy_paid"}
            | {"amount": _digits(each.cents), "due": each.is_due, "paid": each.is_paid}
            for name, each in summary.charges
        ]
        about = {"stale": summary.stale, "currency": self.event.club.currency}
        return about | {name: _digits(cents) for name, cents in sums.items()} | {"charges": charges}


class AwardsView(ApiView, at=EVENT + "awards/"):
    @operation("Read who wins which prize, with amounts", PrizeAwards)
    def get(self) -> Response:
        published = published_standings(self.event, public=self.public)
        lists = prize_order(self.event, published).prize_lists
        awards = [_award(each.category, line) for each in lists for line in each.lines]
        about = {"stale": published.stale, "final": published.over}
        return self.cached(about | {"currency": self.event.club.currency, "awards": awards})


class PrizeListView(ApiView, at=PRIZE_LIST):
    @operation("List the prizes on offer", page_of(PrizeDetails))
    def get(self) -> QuerySet[Prize]:
        return self.event.prizes.all()

    @operation("Offer a prize", PrizeDetails, body=NewPrize, status=201, role=Role.DIRECTOR)
    def post(self) -> Prize:
        return prizes.add_prize(self.event, self.user, **self.body)


class PrizeView(ApiView, at=PRIZE_LIST + "<id:prize>/"):
    def find(self) -> None:
        self.prize = self.event.prizes.get(pk=self.kwargs["prize"])

    @operation("Change a prize", PrizeDetails, body=PrizeChanges, role=Role.DIRECTOR)
    def patch(self) -> Prize:
        return prizes.update_prize(self.prize, self.user, **self.body)

    @operation("Remove a prize", role=Role.DIRECTOR)
    def delete(self) -> None:
        prizes.remove_prize(self.prize, self.user)
