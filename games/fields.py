"""Declarations of facts and options. Forms, the API schema and rule sheets are made from them."""

import dataclasses
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from games.errors import Refusal
from games.messages import Message, say, term

LONGEST_ECHO = 40
NOBODY = term("Nobody")

# Some of the answers to other facts, by the facts' names.
Condition = Mapping[str, Collection[Any]]


def echo(value: object) -> str:
    """What someone sent, cut short and made safe to encode, for quoting back at them."""
    # Containers may nest too deeply to print whole.
    shown = value if isinstance(value, str) else reprlib.repr(value)
    text = shown[: LONGEST_ECHO + 1].encode(errors="replace").decode()
    return text if len(text) <= LONGEST_ECHO else text[:LONGEST_ECHO] + "…"


@dataclass(frozen=True)
class Field(ABC):
    """An absent value is `default`; `null` is accepted only where `nullable` says so."""

    name: str
    label: Message
    _: KW_ONLY
    help: Message | None = None
    required: bool = False
    default: Any = None
    nullable: bool = False
    # The rest shapes a fact's place on forms and slips. It has no say in what `check` accepts.
    only_if: Condition = dataclasses.field(default_factory=dict, hash=False)
    unless: Condition = dataclasses.field(default_factory=dict, hash=False)
    # Unlike `default`, this does not stand in for an absent value.
    preselected: Any = None
    # A detail that few record: forms fold it away under this heading, and slips leave it off.
    folded_under: Message | None = None

    @property
    def at_first(self) -> Any:
        """The answer that a new form shows."""
        return self.default if self.preselected is None else self.preselected

    @abstractmethod
    def check(self, value: object, sides: int) -> None: ...

    def picks(self, sides: int) -> Sequence[Any]:
        """The values to pick from. Empty for what is typed."""
        return ()

    def name_of(self, value: Any) -> Any:
        """What a person calls the value: a message, or the value itself."""
        return value

    def check_whole(self, value: object, least: int, most: int, side: int | None = None) -> None:
        if type(value) is not int:
            message = say("not_whole", "%(label)s: enter a whole number.", label=self.label)
            raise Refusal(message, self.name, side=side)
        if least == most != value:
            message = say(
                "out_of_range",
                "%(label)s: these rules allow only %(only)s. Enter that, or change the rules.",
                label=self.label,
                only=least,
            )
            raise Refusal(message, self.name, side=side)
        if not least <= value <= most:
            message = say(
                "out_of_range",
                "%(label)s: enter a number from %(least)s to %(most)s.",
                label=self.label,
                least=least,
                most=most,
            )
            raise Refusal(message, self.name, side=side)


@dataclass(frozen=True)
class Whole(Field):
    least: int
    most: int

    def check(self, value: object, sides: int) -> None:
        self.check_whole(value, self.least, self.most)


@dataclass(frozen=True)
class Named(Whole):
    """A number picked from a few that have names, such as 2 for Rekontra."""

    names: Mapping[int, Message]

    def check(self, value: object, sides: int) -> None:
        super().check(value, sides)
        if value not in self.names:
            raise not_a_choice(self, value, list(self.names))

    def picks(self, sides: int) -> Sequence[int]:
        return list(self.names)

    def name_of(self, value: Any) -> Any:
        return self.names.get(value, value)


@dataclass(frozen=True)
class Flag(Field):
    def check(self, value: object, sides: int) -> None:
        if not isinstance(value, bool):
            message = say("not_flag", "%(label)s: give true or false.", label=self.label)
            raise Refusal(message, self.name)

    def picks(self, sides: int) -> Sequence[bool]:
        return True, False

    def name_of(self, value: Any) -> Message:
        return term("Yes") if value else term("No")


@dataclass(frozen=True)
class Choice(Field):
    choices: Mapping[str, Message]

    def check(self, value: object, sides: int) -> None:
        if not isinstance(value, str) or value not in self.choices:
            raise not_a_choice(self, value, list(self.choices))

    def picks(self, sides: int) -> Sequence[str]:
        return list(self.choices)

    def name_of(self, value: Any) -> Any:
        return self.choices.get(value, value)


@dataclass(frozen=True)
class Side(Field):
    """One of the sides at the table, numbered from 0."""

    _: KW_ONLY
    # What `null` is called where it is allowed. With `None`, forms do not offer it.
    nobody: Message | None = NOBODY
    # Forms do not offer the sides that these other facts name.
    other_than: tuple[str, ...] = ()
    # A `PerSide` fact in which this side has 0, so that either entry fills in the other.
    has_none_of: str = ""
    # This side sits the deal out. As a rule it has the seat before the one that this fact names.
    rests_before: str = ""
    # Though it sits out it scores, unless this flag says that it has left the table.
    scores_unless: str = ""
    # A side that the game suggests stays picked only with these answers to one other fact.
    suggested_if: Condition = dataclasses.field(default_factory=dict, hash=False)

    def check(self, value: object, sides: int) -> None:
        self.check_whole(value, 0, sides - 1)

    def picks(self, sides: int) -> Sequence[int | None]:
        return [*range(sides), None] if self.nullable and self.nobody else range(sides)


@dataclass(frozen=True)
class PerSide(Field):
    """A number for each side. With `gaps`, `null` marks a side that sat the deal out."""

    least: int
    most: int
    gaps: bool = False

    def check(self, value: object, sides: int) -> None:
        if not isinstance(value, list) or len(value) != sides:
            message = say(
                "one_per_side",
                "%(label)s: give one number for each of the %(sides)s sides.",
                label=self.label,
                sides=sides,
            )
            raise Refusal(message, self.name)
        for side, number in enumerate(value):
            if number is not None or not self.gaps:
                self.check_whole(number, self.least, self.most, side)


def not_a_choice(field: Field, value: object, choices: Sequence[object]) -> Refusal:
    message = say(
        "not_a_choice",
        "%(label)s: “%(value)s” is not one of %(choices)s. Choose one of them.",
        label=field.label,
        value=echo(value),
        choices=choices,
    )
    return Refusal(message, field.name)


def missing(field: Field) -> Refusal:
    return Refusal(
        say("required", "%(label)s: this is needed. Fill it in.", label=field.label), field.name
    )


def refuse_unknown(given: Iterable[object], names: Sequence[str]) -> None:
    for name in given:
        if name not in names:
            message = say(
                "unknown_field",
                "“%(name)s” is not known here. Known names: %(known)s.",
                name=echo(name),
                known=names or "–",
            )
            raise Refusal(message, echo(name))


def read_fields(
    fields: Sequence[Field], given: object, sides: int = 0, *, within: str | None = None
) -> dict[str, Any]:
    """Every declared value, checked, with defaults filled in. `within` names the container."""
    if not isinstance(given, Mapping):
        raise Refusal(
            say("not_an_object", "Expected names with their values. Send a JSON object."), within
        )
    refuse_unknown(given, [field.name for field in fields])
    values = {}
    for field in fields:
        if field.name not in given:
            if field.required:
                raise missing(field)
            values[field.name] = field.default
            continue
        value = values[field.name] = given[field.name]
        if value is None and field.nullable:
            continue
        if value is None and field.required:
            raise missing(field)
        field.check(value, sides)
    return values


def each_name_once(code: str, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """For `json.loads`, which would keep the last of two values without a word."""
    values: dict[str, Any] = {}
    for name, value in pairs:
        if name in values:
            raise Refusal(
                say(code, "“%(name)s” is given twice. Give it once.", name=echo(name)), echo(name)
            )
        values[name] = value
    return values
