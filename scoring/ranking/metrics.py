"""The numbers that entries can be ranked by."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from games.messages import Message, term
from scoring.exact import fraction
from scoring.ranking.ledger import Account, Ledger
from scoring.ranking.opponents import Opposition, opposition, without_lowest


@dataclass(frozen=True)
class Column:
    """A metric for every entry, in multiples of `1 / unit`."""

    values: Mapping[int, int | Fraction]
    unit: int = 1

    def exact(self, entry: int) -> Fraction:
        return fraction(self.values[entry], self.unit)


class Measures:
    """Works out a stage's metrics, sharing the work that several of them need."""

    def __init__(self, ledger: Ledger, fill_unplayed: bool) -> None:
        self.ledger = ledger
        self.fill_unplayed = fill_unplayed

    @cached_property
    def faced(self) -> dict[int, list[Opposition]]:
        return opposition(self.ledger, self.fill_unplayed)

    @cached_property
    def credits_byes(self) -> bool:
        accounts = self.ledger.accounts.values()
        return self.ledger.stage.ranking[0] == "score" and any(each.byes for each in accounts)

    def _each(self, read: Callable[[Account], int | Fraction], unit: int = 1) -> Column:
        return Column({entry: read(each) for entry, each in self.ledger.accounts.items()}, unit)

    def of(self, metric: str) -> Column:
        measure = METRICS[metric].measure
        return measure(self) if measure else self._each(lambda account: 0)

    def points(self) -> Column:
        return self._each(lambda account: account.points, self.ledger.unit)

    def score(self) -> Column:
        if self.credits_byes:
            return self._each(lambda account: account.score_with_byes)
        return self._each(lambda account: account.score + account.score_penalty)

    def difference(self) -> Column:
        return self._each(lambda account: account.difference, self.ledger.parts)

    def average(self) -> Column:
        return self._each(lambda a: a.played and Fraction(a.score + a.score_penalty, a.played))

    def wins(self) -> Column:
        return self._each(lambda account: account.wins)

    def draws(self) -> Column:
        return self._each(lambda account: account.draws)

    def losses(self) -> Column:
        return self._each(lambda account: len(account.matches) - account.wins - account.draws)

    def against(self) -> Column:
        parts = self.ledger.parts
        return self._each(lambda account: account.score * parts - account.difference, parts)

    def games(self) -> Column:
        return self._each(lambda account: account.games)

    def head_to_head(self) -> Column:
        """Zero until the ranking knows who is level."""
        return self._each(lambda account: 0, self.ledger.unit)

    def buchholz(self) -> Column:
        sums = {entry: sum(r.strength for r in rounds) for entry, rounds in self.faced.items()}
        return Column(sums, self.ledger.unit * self.ledger.parts)

    def buchholz_cut1(self) -> Column:
        sums = {entry: without_lowest(rounds) for entry, rounds in self.faced.items()}
        return Column(sums, self.ledger.unit * self.ledger.parts)

    def sonneborn_berger(self) -> Column:
        sums = {entry: sum(r.beaten for r in rounds) for entry, rounds in self.faced.items()}
        return Column(sums, self.ledger.unit**2)

    def lot(self) -> Column:
        drawn = sorted(self.ledger.stage.entrants, key=lambda entrant: (entrant.lot, entrant.id))
        return Column({entrant.id: number for number, entrant in enumerate(drawn, 1)})


@dataclass(frozen=True)
class Metric:
    """`follows_score` metrics are better when lower, in games that the lowest total wins.

    One without a `measure` is worked out by the format that ranks by it, and is 0 in any other.
    """

    name: Message
    short: Message
    help: Message
    measure: Callable[[Measures], Column] | None = None
    follows_score: bool = False
    less_is_better: bool = False


METRICS: dict[str, Metric] = {
    "points": Metric(
        term("Match points"),
        term("Points"),
        term("Points for matches won and drawn, and for byes. Tables of any size weigh the same."),
        Measures.points,
    ),
    "score": Metric(
        term("Game score"),
        term("Score"),
        term("Everything scored in the deals, added up."),
        Measures.score,
        follows_score=True,
    ),
    "difference": Metric(
        term("Score difference"),
        term("Diff."),
        term("Own score less the average of the others at the table, added up over all matches."),
        Measures.difference,
        follows_score=True,
    ),
    "average": Metric(
        term("Average score"),
        term("Avg."),
        term("The game score divided by the number of matches played."),
        Measures.average,
        follows_score=True,
    ),
    "wins": Metric(
        term("Matches won"),
        term("Wins"),
        term("Matches won outright. Walkovers count; byes and shared wins do not."),
        Measures.wins,
    ),
    "draws": Metric(
        term("Matches drawn"),
        term("Drawn"),
        term("Matches in which first place was shared."),
        Measures.draws,
    ),
    "losses": Metric(
        term("Matches lost"),
        term("Losses"),
        term("Matches neither won nor drawn, walkovers included. Fewer is better."),
        Measures.losses,
        less_is_better=True,
    ),
    "against": Metric(
        term("Score against"),
        term("Against"),
        term("The average score of the others at the table, added up over all matches."),
        Measures.against,
        follows_score=True,
        less_is_better=True,
    ),
    "games": Metric(
        term("Game difference"),
        term("Games ±"),
        term("Games won less games lost, where a match has several games."),
        Measures.games,
    ),
    "head_to_head": Metric(
        term("Head-to-head"),
        term("H2H"),
        term("Match points among those who are still level, if all of them have met."),
        Measures.head_to_head,
    ),
    "buchholz": Metric(
        term("Buchholz"),
        term("Buch."),
        term("The opponents’ match points, added up: it rewards a harder draw."),
        Measures.buchholz,
    ),
    "buchholz_cut1": Metric(
        term("Buchholz without the weakest"),
        term("Buch. −1"),
        term("The opponents’ match points, leaving out the weakest round or one that was missed."),
        Measures.buchholz_cut1,
    ),
    "sonneborn_berger": Metric(
        term("Sonneborn-Berger"),
        term("SB"),
        term("Each opponent’s match points times the points taken from them, added up."),
        Measures.sonneborn_berger,
    ),
    "keizer": Metric(
        term("Keizer score"),
        term("Keizer"),
        term(
            "Mainly the values of the opponents beaten, and half of those drawn with. "
            "The higher someone stands, the higher their value."
        ),
    ),
    "lot": Metric(
        term("Drawing of lots"),
        term("Lot"),
        term("A number drawn at random for each entry. The higher one goes first."),
        Measures.lot,
    ),
}
