"""Keys for comparing and sorting names. Neither database equates case and accents reliably."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import chain, count
from typing import TypeVar

from django.utils.text import slugify
from django.utils.translation import get_language

# Letters that Unicode does not decompose into a base and an accent.
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
# Letters of their own in Hungarian, each coming after the plain letter that it begins with.
HUNGARIAN_LETTERS = re.compile("dzs|cs|dz|gy|ly|ny|sz|ty|zs|[öőüű]")
# "ssz" is short for two of "sz".
DOUBLED_LETTERS = re.compile(r"(?=(.)\1).(dzs|cs|dz|gy|ly|ny|sz|ty|zs)")
PUNCTUATION = re.compile(r"[^\w ]|_")
NUMBER = re.compile("0*([0-9]+)")

Named = TypeVar("Named")
_same_for_everyone = ContextVar("same_for_everyone", default=False)


def clean_name(text: str) -> str:
    """The name as it is stored: composed, without control characters or stray spaces."""
    visible = "".join(
        " " if unicodedata.category(letter) in ("Cc", "Cs") else letter
        for letter in text.translate(INVISIBLE)
    )
    return " ".join(unicodedata.normalize("NFC", visible).split())


def name_key(text: str) -> str:
    """Equal for two spellings of the same name."""
    return clean_name(unicodedata.normalize("NFKC", text).casefold())


def search_key(text: str) -> str:
    """Also without accents. Players store it, and the API lists them in its order."""
    letters = unicodedata.normalize("NFKD", name_key(text)).translate(PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def sort_key(text: str) -> str:
    """Alphabetical order in the reader's language. English and German ignore accents."""
    return _sort_key(text, hungarian=get_language() == "hu" and not _same_for_everyone.get())


def common_sort_key(text: str) -> str:
    """Alphabetical order that is the same for every reader, as between equals in a ranking."""
    return _sort_key(text, hungarian=False)


def alphabetical(items: Iterable[Named], name: Callable[[Named], str] = str) -> list[Named]:
    """In the reader's alphabet, which neither database knows. Namesakes keep their order."""
    return sorted(items, key=lambda item: sort_key(name(item)))


@contextmanager
def common_alphabet() -> Iterator[None]:
    """Within it `sort_key` ignores the reader's language, for programs that read lists."""
    token = _same_for_everyone.set(True)
    try:
        yield
    finally:
        _same_for_everyone.reset(token)


@lru_cache(maxsize=32768)
def _sort_key(text: str, *, hungarian: bool) -> str:
    """Letters decide, then accents. Punctuation comes before numbers, and those before letters."""
    written = name_key(text)
    letters = PUNCTUATION.sub("!", written)
    if hungarian:
        letters = HUNGARIAN_LETTERS.sub(_set_apart, DOUBLED_LETTERS.sub(r"\2\2", letters))
    letters = NUMBER.sub(lambda number: f"{len(number[1]):03}{number[1]}", search_key(letters))
    return f"{letters}\0{written}"


def _set_apart(letter: re.Match[str]) -> str:
    """A tilde sorts after every letter, so "c~s" follows "cz", and "o~" follows "oz"."""
    return "~".join(letter[0]) if len(letter[0]) > 1 else letter[0] + "~"


def slug_for(name: str, fallback: str, taken: Container[str] = (), longest: int = 50) -> str:
    """A short name for addresses, numbered if it is `taken`."""
    stem = slugify(name.replace("ß", "ss"))[:longest].strip("-_") or fallback
    candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(slug for slug in candidates if slug not in taken)
