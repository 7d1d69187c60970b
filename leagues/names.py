"""Keys for comparing names. Neither database equates case and accents reliably."""

import unicodedata

# Letters that Unicode does not decompose into a base and an accent.
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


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
    """Also without accents, for searching and sorting."""
    letters = unicodedata.normalize("NFKD", name_key(text)).translate(PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
