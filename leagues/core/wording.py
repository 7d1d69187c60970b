"""Messages in the reader's language, with real names filled in."""

from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext, ngettext, pgettext

from games.decks import card_name, suit_name
from games.messages import CONTEXT_MARK, Message, Ref, Wording, put_into_words


def format_number(value: Fraction | float) -> str:
    """Four decimals at most, the same figure as in the API, with the local decimal mark."""
    digits = f"{round(float(value), 4) + 0.0:.4f}".rstrip("0").rstrip(".")
    return number_format(digits) if "." in digits else digits


class Translated(Wording):
    do_not_call_in_templates = True
    day_format = "DATE_FORMAT"

    def __init__(
        self,
        *,
        sides: Sequence[str] = (),
        entries: Mapping[int, str] | None = None,
        players: Mapping[int, str] | None = None,
        pattern: str = "french",
    ) -> None:
        self.names: dict[str, Mapping[int, str]] = {
            "side": dict(enumerate(sides)),
            "entry": entries or {},
            "player": players or {},
        }
        self.pattern = pattern

    def __call__(self, message: object) -> str:
        return put_into_words(message, self)

    def translate(self, message: Message) -> str:
        if message.plural:
            return ngettext(message.text, message.plural, message.params["count"])
        context, _, text = message.text.rpartition(CONTEXT_MARK)
        return pgettext(context, text) if context else gettext(text)

    def name(self, ref: Ref) -> str:
        if ref.kind == "card":
            return self(card_name(str(ref.key), self.pattern))
        if ref.kind == "suit":
            return self(suit_name(str(ref.key), self.pattern))
        if ref.kind == "day":
            return date_format(date.fromisoformat(str(ref.key)), self.day_format)
        unnamed = {
            "side": gettext("side %(number)s"),
            "entry": gettext("entry %(number)s"),
            "player": gettext("Player %(number)s"),
        }
        return self.names[ref.kind].get(int(ref.key)) or unnamed[ref.kind] % {"number": ref.key}

    def number(self, value: Fraction | float) -> str:
        return format_number(value)


words = Translated()
