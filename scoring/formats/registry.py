"""Every format Kibitz knows, in the order it offers them."""

from games.fields import Choice
from games.messages import term
from scoring.formats.base import Format
from scoring.formats.free import Free

FORMATS: dict[str, Format] = {each.key: each for each in (Free(),)}


def find_format(key: object) -> Format:
    names = {known: each.name for known, each in FORMATS.items()}
    Choice("format", term("Format"), names).check(key, 0)
    return FORMATS[str(key)]
