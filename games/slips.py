"""The layout of a paper score slip, worked out from what a game declares."""

from dataclasses import dataclass
from string import ascii_uppercase

from games.fields import Choice, Field, Flag, Named, PerSide, Side
from games.messages import Message, term
from games.rules import Rules

LINES_ON_HALF_A_PAGE, LINES_ON_A_PAGE = 11, 27
COLUMNS_ON_HALF_A_PAGE = 3
# Void deals take a line too.
SPARE_LINES = 2
MOST_TO_RING = 6
MOST_SCORE_COLUMNS = 10


@dataclass(frozen=True)
class SlipColumn:
    """A fact of the whole deal. `key` says what to write, and `circle` what to ring instead."""

    label: Message
    key: tuple[tuple[str, Message], ...] = ()
    circle: str = ""


@dataclass(frozen=True)
class SlipLayout:
    """Each deal takes one line per `side_lines`. A match of several games has a block for each."""

    columns: list[SlipColumn]
    side_lines: list[Message]
    deals: range
    deal_limit: int | None
    games: range
    counts_down_from: int | None
    # Letters of a name that fit above its column.
    name_room: int

    @property
    def has_line_labels(self) -> bool:
        return len(self.side_lines) > 1

    @property
    def margin(self) -> int:
        """The columns before the first side's."""
        return 1 + len(self.columns) + self.has_line_labels

    @property
    def fills_a_page(self) -> bool:
        lines = len(self.deals) * len(self.side_lines)
        return lines > LINES_ON_HALF_A_PAGE or len(self.columns) > COLUMNS_ON_HALF_A_PAGE


def slip_layout(rules: Rules, sides: int) -> SlipLayout:
    target, wins = rules.options["target"], rules.options["wins"]
    games = max(min(sides * (wins - 1) + 1, MOST_SCORE_COLUMNS // sides), 1)
    facts = [fact for fact in rules.game.facts_for(rules.options, sides) if not fact.folded_under]
    per_side = [fact.label for fact in facts if isinstance(fact, PerSide)]
    columns = [
        _column(fact, sides) for fact in facts if games == 1 and not isinstance(fact, PerSide)
    ]
    limit = rules.deal_limit(sides)
    side_lines = per_side if limit == 1 and per_side else [*per_side, term("Running total")]
    return SlipLayout(
        columns=columns,
        side_lines=side_lines,
        deals=range(1, _deals(rules, sides, len(side_lines), len(columns)) + 1),
        deal_limit=limit,
        games=range(1, games + 1),
        counts_down_from=target if rules.game.counts_down else None,
        name_room=max((72 - 6 * len(columns)) // (sides * games), 5),
    )


def _deals(rules: Rules, sides: int, lines_each: int, columns: int) -> int:
    target, limit = rules.options["target"], rules.deal_limit(sides)
    most = LINES_ON_A_PAGE // lines_each
    if limit == 1:
        return 1
    if limit or not target:
        return min(limit + SPARE_LINES if limit else most, most)
    # The longest match, at one point a deal, is too rare to make the slip a whole page.
    slowest = sides * (target - 1) + 1
    is_short = (
        slowest * lines_each <= (3 if rules.options["wins"] > 1 else 2) * LINES_ON_HALF_A_PAGE
    )
    if is_short and columns <= COLUMNS_ON_HALF_A_PAGE:
        most = LINES_ON_HALF_A_PAGE // lines_each
    return min(slowest + SPARE_LINES, most)


def _column(fact: Field, sides: int) -> SlipColumn:
    label = fact.label
    match fact:
        case Side() if sides <= MOST_TO_RING:
            return SlipColumn(label, circle=" ".join(str(side + 1) for side in range(sides)))
        case Flag():
            return SlipColumn(label, circle="✓ ✗")
        case Named():
            codes = {str(number): name for number, name in fact.names.items()}
        case Choice():
            codes = dict(zip(ascii_uppercase, fact.choices.values(), strict=False))
        case _:
            return SlipColumn(label)
    return SlipColumn(
        label, tuple(codes.items()), " ".join(codes) if len(codes) <= MOST_TO_RING else ""
    )
