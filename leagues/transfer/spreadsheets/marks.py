"""What people write where there is no score or no opponent."""

import re
from enum import Enum, auto
from functools import lru_cache

from leagues.core.names import search_key

DRAWN = frozenset({"draw", "tie", "unentschieden", "remis", "döntetlen"})


class Mark(Enum):
    BYE = auto()
    # Some write “w/o” beside the side that came, and some beside the one that did not.
    WALKOVER = auto()
    CAME = auto()
    STAYED_AWAY = auto()
    # A program's sign for a missing value.
    LOST = auto()


BYES = (
    "bye|half point bye|full point bye|freilos|spielfrei|eronyero|szabadnap|szabadnapos|piheno"
    "|riposo|riposa|exempt|descansa|descanso|vrij|vrijloting|volno|volny los|pauza|wolny los"
)
PLAIN_WALKOVERS = "walk ?over|forfeit(?:ed)?|kampflos|jatek nelkul|forfait|a tavolino|kontumacne"
WALKOVERS = f"{PLAIN_WALKOVERS}|w o|wo|ff|kl|j n|jn|default|walkower"
SPELLINGS = {
    Mark.BYE: BYES,
    Mark.CAME: rf"\+|(?:{WALKOVERS}) (?:win|won|gewonnen|gyozelem)|(?:win|won) by (?:{WALKOVERS})",
    Mark.STAYED_AWAY: f"no show|nicht angetreten|nicht erschienen|nem jelent meg|nem allt ki"
    f"|(?:{WALKOVERS}) (?:loss|lost|verloren|vereseg)|(?:loss|lost) by (?:{WALKOVERS})",
    Mark.WALKOVER: WALKOVERS,
}
LOST_VALUES = frozenset({"nan", "null", "none", "na", "n/a", "#n/a", "n.a.", "#nv"})
SIGNED_RESULT = re.compile(r"(\+) ?[:/-]? ?[-–−]|[-–−] ?[:/-]? ?\+")
BESIDE_A_SCORE = re.compile(r"(.*\d) ?([^\d]+)")
BESIDE_A_NAME = re.compile(r"(.+?) ?(\(.+\)|(?<= )[wW][/.][oO]\.?)")


@lru_cache(maxsize=16384)
def mark_of(cell: str) -> Mark | None:
    if cell.lower() in LOST_VALUES:
        return Mark.LOST
    if cell.isdecimal() or len(cell) > 40:
        return None
    # Several byes in one draw are often numbered.
    text = " ".join(re.findall(r"[^\W_]+|^\+$", search_key(cell)))
    if re.fullmatch(rf"(?:{BYES}) ?\d*", text):
        return Mark.BYE
    return next((mark for mark, known in SPELLINGS.items() if re.fullmatch(known, text)), None)


@lru_cache(maxsize=16384)
def is_nobody(name: str) -> bool:
    """True for what stands in the place of an opponent. Wo and KL may be people."""
    mark = mark_of(name)
    return mark is Mark.BYE or (mark is Mark.WALKOVER and not re.fullmatch(r"\w\w", name))


@lru_cache(maxsize=16384)
def split_mark(cell: str) -> tuple[str, Mark | None]:
    """“7:0 kampflos” and “Ben (w/o)” as what is written and the walkover beside it."""
    found = len(cell) < 200 and (BESIDE_A_SCORE.fullmatch(cell) or BESIDE_A_NAME.fullmatch(cell))
    if found and mark_of(found[2]) in (Mark.WALKOVER, Mark.CAME, Mark.STAYED_AWAY):
        is_initials = not found[1][-1].isdigit() and re.fullmatch(r"\(\w\w\)", found[2])
        return (cell, None) if is_initials else (found[1], Mark.WALKOVER)
    return cell, None


def signed_result(cell: str) -> tuple[Mark, Mark] | None:
    """For +:- and -:+."""
    if found := SIGNED_RESULT.fullmatch(cell):
        return (Mark.CAME, Mark.STAYED_AWAY) if found[1] else (Mark.STAYED_AWAY, Mark.CAME)
    return None


@lru_cache(maxsize=4096)
def noted(cell: str, heading: str = "") -> Mark | None:
    """What a note says. In a sentence “w/o” may be “without”, so only plain words count there."""
    if (headed := mark_of(heading)) in (Mark.BYE, Mark.WALKOVER):
        return headed if cell.lower() in ("x", "1", "true", "yes", "ja", "wahr", "igen") else None
    if (mark := mark_of(cell)) and mark is not Mark.LOST:
        return mark if len(cell) > 2 or cell.lower() == "wo" else None
    return Mark.WALKOVER if re.search(rf"\b(?:{PLAIN_WALKOVERS})\b", search_key(cell)) else None
