"""Sentences as a code plus parameters, put into words and translated only at the edge.

The string extractor reads calls to `say`, `say_count` and the terms, so their texts are literals.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

# Gettext's own separator between a context and its text.
CONTEXT_MARK = "\x04"


@dataclass(frozen=True, slots=True)
class Ref:
    """What only the edge can name: a side, an entry or player by id, a card, suit or ISO day."""

    kind: Literal["side", "entry", "player", "card", "suit", "day"]
    key: int | str


@dataclass(frozen=True, slots=True)
class Message:
    """Parameters are text, numbers, `Ref`s, messages, or lists of those (joined by commas)."""

    code: str
    text: str
    params: Mapping[str, Any] = field(default_factory=dict, hash=False)
    plural: str | None = None

    def __str__(self) -> str:
        return put_into_words(self, Wording())


def say(code: str, text: str, /, **params: Any) -> Message:
    """A sentence with `%(name)s` placeholders. Outside programs rely on `code`."""
    return Message(code, text, params)


def say_count(code: str, one: str, many: str, /, count: int, **params: Any) -> Message:
    return Message(code, one, {"count": count, **params}, many)


def term(text: str, /) -> Message:
    """A label or a game's own word."""
    return Message("term", text)


def term_in(context: str, text: str, /) -> Message:
    """A word that other languages translate differently depending on `context`."""
    return Message("term", context + CONTEXT_MARK + text)


class Wording:
    """Plain English. The edge overrides these to translate and to supply names."""

    def translate(self, message: Message) -> str:
        if message.plural and message.params["count"] != 1:
            return message.plural
        return message.text.rpartition(CONTEXT_MARK)[2]

    def name(self, ref: Ref) -> str:
        return str(ref.key) if ref.kind in ("card", "suit", "day") else f"{ref.kind} {ref.key}"

    def number(self, value: Fraction | float) -> str:
        return f"{float(value):.4f}".rstrip("0").rstrip(".")


def put_into_words(value: object, wording: Wording) -> str:
    match value:
        case Message():
            words = {name: put_into_words(param, wording) for name, param in value.params.items()}
            text = wording.translate(value)
            return text % words if words else text
        case Ref():
            return wording.name(value)
        case list() | tuple():
            return ", ".join(put_into_words(item, wording) for item in value)
        case Fraction() | float():
            return wording.number(value)
    return str(value)


def to_json(value: object) -> Any:
    """A message in a form that can be stored and worded later, in any language."""
    match value:
        case Message():
            params = {name: to_json(param) for name, param in value.params.items()}
            plural = {"plural": value.plural} if value.plural else {}
            return {"code": value.code, "text": value.text, "params": params, **plural}
        case Ref():
            return {"ref": value.kind, "key": value.key}
        case list() | tuple():
            return [to_json(item) for item in value]
        case Fraction():
            return float(value)
    return value


def from_json(stored: Any) -> Any:
    match stored:
        case {"ref": kind, "key": key}:
            return Ref(kind, key)
        case {"code": code, "text": text, "params": params}:
            params = {name: from_json(param) for name, param in params.items()}
            return Message(code, text, params, stored.get("plural"))
        case list():
            return [from_json(item) for item in stored]
    return stored
