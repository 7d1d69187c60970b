"""The cash summary, for the page, paper and the API. Sums are in cents."""

from dataclasses import dataclass

from leagues.core.names import sort_key
from leagues.models import Event
from leagues.standings.display.prizes import PrizeOrder, prize_order
from leagues.standings.services.standings import published_standings
from leagues.takings.services.takings import Charge, Takings, takings_of


@dataclass(frozen=True)
class CashSummary:
    stale: bool
    over: bool
    takings: Takings
    # With the entries' names, in their order.
    charges: list[tuple[str, Charge]]
    order: PrizeOrder
    prize_money: int

    @property
    def left(self) -> int:
        """Once everyone has settled up and the prizes are paid."""
        return self.takings.due - self.prize_money

    @property
    def owing(self) -> list[tuple[str, Charge]]:
        return [(name, each) for name, each in self.charges if not each.is_paid]

    @property
    def refunds(self) -> list[tuple[str, Charge]]:
        return [(name, each) for name, each in self.charges if not each.is_due]

    @property
    def settled(self) -> list[tuple[str, Charge]]:
        return [(name, each) for name, each in self.charges if each.is_due and each.is_paid]

    @property
    def fees(self) -> list[tuple[str, int, int, int]]:
        """For each kind of fee that is due: its `tick`, how many, each, and together."""
        due = [each for each in self.takings.charges if each.is_due]
        kinds = {each.tick: each.cents for each in due}
        counts = {tick: sum(each.tick == tick for each in due) for tick in kinds}
        return [
            (tick, counts[tick], cents, counts[tick] * cents)
            for tick, cents in sorted(kinds.items())
        ]


def cash_summary(event: Event) -> CashSummary:
    """Until the event is over, every prize counts. After that, those that were won."""
    published, takings = published_standings(event, public=False), takings_of(event)
    order = prize_order(event, published)
    awards = [each.award for prizes in order.prize_lists for each in prizes.lines]
    named = [(published.names[each.entry], each) for each in takings.charges]
    return CashSummary(
        published.stale,
        published.over,
        takings,
        sorted(named, key=lambda pair: sort_key(pair[0])),
        order,
        sum(each.cents for each in awards if each.winners or not published.over),
    )
