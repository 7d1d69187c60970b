"""What a search box finds. `static/kibitz/searching.js` does the same for lists in the browser."""

import re
from collections.abc import Iterable
from functools import lru_cache

from leagues.core.names import name_key, search_key

# As written on keyboards that lack these letters.
SPELT_OUT = str.maketrans(
    {"ä": "ae", "ö": "oe", "ő": "oe", "ø": "oe", "ü": "ue", "ű": "ue", "å": "aa"}
)
APOSTROPHES = re.compile("['’‘`´ʼ]")
BETWEEN_WORDS = re.compile(r"[\s,‐-―-]+")


class Search:
    """Finds a name that holds every typed word, whatever their order, case and accents.

    An umlaut stands for its plain letter and for that with an e, both in what is typed and in the
    name. So "gruen" finds Grün and "grün" finds Gruen, but "manul" does not find Manuel.
    """

    def __init__(self, typed: str) -> None:
        self.words = [_spellings(word) for word in _words(typed)]

    def finds(self, name: str) -> bool:
        return self._finds(name, "")

    def begins(self, name: str) -> bool:
        """Whether each typed word is the start of a word."""
        return self._finds(name, " ")

    def finds_any(self, names: Iterable[str]) -> bool:
        return any(map(self.finds, names))

    def _finds(self, name: str, before: str) -> bool:
        text = _searched_text(name)
        return all(any(before + each in text for each in word) for word in self.words)


def _words(text: str) -> list[str]:
    return [word for word in BETWEEN_WORDS.split(name_key(APOSTROPHES.sub("", text))) if word]


def _spellings(text: str) -> set[str]:
    return {search_key(text), search_key(text.translate(SPELT_OUT))}


@lru_cache(maxsize=32768)
def _searched_text(name: str) -> str:
    return "".join(f" {each}" for each in _spellings(" ".join(_words(name))))
