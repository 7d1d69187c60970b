"""Keys for comparing and sorting names. Neither database equates case and accents reliably."""

import re
import unicodedata
from collections.abc import Container
from itertools import chain, count

from django.utils.text import slugify
from django.utils.translation import get_language

# Letters that Unicode does not decompose into a base and an accent.
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
# Letters of their own in Hungarian, each coming after the plain letter that it begins with.
HUNGARIAN_LETTERS = re.compile("dzs|cs|dz|gy|ly|ny|sz|ty|zs|[öőüű]")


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
    """Also without accents, for searching."""
    letters = unicodedata.normalize("NFKD", name_key(text)).translate(PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def sort_key(text: str) -> str:
    """Alphabetical order in the reader's language. English and German ignore accents."""
    if get_language() != "hu":
        return search_key(text)
    # A tilde sorts after every letter, so "c~s" follows "cz", and "o~" follows "oz".
    return search_key(HUNGARIAN_LETTERS.sub(_set_apart, name_key(text)))


def _set_apart(letter: re.Match[str]) -> str:
    return "~".join(letter[0]) if len(letter[0]) > 1 else letter[0] + "~"


def slug_for(name: str, fallback: str, taken: Container[str] = (), longest: int = 50) -> str:
    """A short name for addresses, numbered if it is `taken`."""
    stem = slugify(name.replace("ß", "ss"))[:longest].strip("-_") or fallback
    candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(slug for slug in candidates if slug not in taken)
