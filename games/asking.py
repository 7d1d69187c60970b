"""Which facts of a deal are asked for, given the answers to the others."""

from collections.abc import Collection, Mapping, Sequence
from graphlib import TopologicalSorter
from typing import Any

from games.errors import Refusal
from games.fields import Field, PerSide, Side
from games.messages import say

# A fact's name and one of its values.
Answer = tuple[str, Any]


def ruled_out_by(fields: Sequence[Field], sides: int) -> dict[str, frozenset[Answer]]:
    """For each fact, the answers that spare asking for it. Any one of them is enough."""
    by_name = {field.name: field for field in fields}
    depends = {field.name: by_name.keys() & {*field.only_if, *field.unless} for field in fields}
    found: dict[str, frozenset[Answer]] = {}
    for name in TopologicalSorter(depends).static_order():
        field = by_name[name]
        own = frozenset(
            (other, value)
            for other in depends[name]
            for value in by_name[other].picks(sides)
            if value in field.unless.get(other, ())
            or value not in field.only_if.get(other, (value,))
        )
        # What depends on a fact that is not asked for is not asked for either.
        found[name] = own.union(*(found[other] for other in depends[name]))
    return found


def unasked(fields: Sequence[Field], facts: Mapping[str, Any], sides: int) -> set[str]:
    """The names of the facts that these answers rule out. A missing answer rules nothing out."""
    return {
        name
        for name, answers in ruled_out_by(fields, sides).items()
        if any(other in facts and facts[other] == value for other, value in answers)
    }


def refuse_unasked(
    fields: Sequence[Field], facts: Mapping[str, Any], sides: int, may_give: Collection[str] = ()
) -> None:
    """Refuse a fact that the other answers rule out, unless it only repeats its default."""
    left_out = unasked(fields, facts, sides).difference(may_give)
    for field in fields:
        if field.name in left_out and facts[field.name] != field.default:
            message = say(
                "fact_not_used",
                "“%(label)s” does not apply to this kind of deal. Leave it out.",
                label=field.label,
            )
            raise Refusal(message, field.name)


def check_conditions(fields: Sequence[Field], sides: int) -> None:
    """A mistyped condition would never apply, and nobody would notice. Raises `ValueError`."""
    picks = {field.name: field.picks(sides) for field in fields}
    for field in fields:
        for other, values in (*field.only_if.items(), *field.unless.items()):
            if field.required or (isinstance(field, PerSide) and field.gaps):
                raise ValueError(f"{field.name} is needed in every deal, so it takes no condition.")
            if any(value not in picks.get(other, ()) for value in values):
                raise ValueError(f"{field.name} depends on answers that {other} does not offer.")
    ruled_out_by(fields, sides)  # Fails on facts that depend on each other.


class Parts:
    """A form's parts, numbered. Those that the same answers hide share a number."""

    def __init__(self, facts: Sequence[Field], sides: int) -> None:
        self.ruled_out = ruled_out_by(facts, sides)
        self.buttons = {
            (fact.name, side): frozenset((other, side) for other in fact.other_than)
            for fact in facts
            if isinstance(fact, Side)
            for side in range(sides)
        }
        distinct = dict.fromkeys(filter(None, [*self.ruled_out.values(), *self.buttons.values()]))
        self.numbers = {answers: str(number) for number, answers in enumerate(distinct)}

    def of(self, *facts: Field) -> str:
        """The part for what holds these facts: it goes only if they all do."""
        each = [self.ruled_out.get(fact.name, frozenset()) for fact in facts]
        shared = frozenset.intersection(*each) if each else None
        return self.numbers.setdefault(shared, str(len(self.numbers))) if shared else ""

    def hidden_by(self, answer: Answer) -> str:
        return " ".join(number for answers, number in self.numbers.items() if answer in answers)
