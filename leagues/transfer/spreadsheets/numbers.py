"""Scores as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

NO_SCORE = frozenset(
    {"", "-", "--", "---", "–", "—", ".", "/", "x"}
    | {"dnp", "abs", "absent", "out", "fehlt", "abwesend", "pause", "hiányzott"}
)
UNIT = re.compile(r" ?(?:points?|pts?|punkte?|pkte?|pont|p|ft|€|\$|£)\.?$|^[€$£] ?")
PLAIN = re.compile(r"\d{1,20}(?:[.,]\d{1,20})?|[.,]\d{1,20}", re.ASCII)
SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,20})?e[+-]\d\d?", re.ASCII)
GROUPED = re.compile(
    r"([1-9]\d{0,2}(?P<mark>[., '’])\d{3}(?:(?P=mark)\d{3}){0,5})(?:(?!(?P=mark))[.,](\d{1,20}))?",
    re.ASCII,
)
UNCLEAR = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
BOTH_SCORES = re.compile(r"([-−]?[\d½.,/]+) ?[:–—-] ?([-−]?[\d½.,/]+)")
# A spreadsheet takes 7:3 for a time of day, and 25:13 for a duration.
AS_A_TIME = re.compile(r"(\d{1,4}):(\d\d):00(?: ?([AP])M)?", re.ASCII | re.IGNORECASE)
# 11-3, 11-8, or 7-6(5) 6-4 with the points of a tie-break.
SET = re.compile(r"(\d{1,3}) ?[:–—-] ?(\d{1,3})(?: ?\(\d{1,2}\))?", re.ASCII)
SETS = re.compile(rf"{SET.pattern}(?:(?: ?[,;/|] ?| ){SET.pattern}){{0,8}}", re.ASCII)
# What one side got of the one point that a match is worth, as both sides' wins.
SHARES = {1.0: (1, 0), 0.5: (0, 0), 0.0: (0, 1)}


def is_blank(cell: str) -> bool:
    return cell.lower() in NO_SCORE


def read_number(cell: str, decimal_mark: str | None = None) -> Fraction | None:
    """`1.234` is read as thousands unless that point is the `decimal_mark`."""
    sign, digits = _split_sign(cell)
    grouped = GROUPED.fullmatch(digits)
    if grouped and not (UNCLEAR.fullmatch(digits) and grouped["mark"] == decimal_mark):
        return sign * Fraction(f"{grouped[1].replace(grouped['mark'], '')}.{grouped[3] or 0}")
    if PLAIN.fullmatch(digits) or SCIENTIFIC.fullmatch(digits):
        return sign * Fraction(digits.replace(",", "."))
    return None


def unclear_mark(cell: str) -> str | None:
    """The point or comma of a number that could be thousands or decimals."""
    found = UNCLEAR.fullmatch(_split_sign(cell)[1])
    return found[1] if found else None


def find_decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that some number shows to be the decimal one."""
    for cell in cells:
        digits = _split_sign(cell)[1]
        if digits.isdigit() or UNCLEAR.fullmatch(digits) or "½" in cell:
            continue
        if grouped := GROUPED.fullmatch(digits):
            if grouped["mark"] in ".,":
                return "," if grouped["mark"] == "." else "."
        elif PLAIN.fullmatch(digits):
            return "," if "," in digits else "."
    return None


def split_result(cell: str) -> tuple[str, str] | None:
    if time := AS_A_TIME.fullmatch(cell):
        hours = int(time[1]) % 12 + 12 * (time[3] in "pP") if time[3] else int(time[1])
        return str(hours), str(int(time[2]))
    found = BOTH_SCORES.fullmatch(cell)
    if found and all(read_number(half) is not None for half in found.groups()):
        return found[1], found[2]
    return None


def split_sets(cell: str) -> list[tuple[int, int]]:
    """The results in a cell that holds one or several. A tally in front of them is left out."""
    if not SETS.fullmatch(cell):
        return []
    first, *rest = [(int(ours), int(theirs)) for ours, theirs in SET.findall(cell)]
    return rest if len(rest) > 1 and first == sets_won(rest) else [first, *rest]


def sets_won(results: Iterable[tuple[float, float]]) -> tuple[int, int]:
    leads = [ours - theirs for ours, theirs in results]
    return sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)


def _split_sign(cell: str) -> tuple[int, str]:
    text = unicodedata.normalize("NFKC", "0.5" if cell == "1/2" else cell.replace("½", ".5"))
    text = re.sub("[−–—]", "-", text.lower())
    text = UNIT.sub("", text)
    if text.startswith("(") and text.endswith(")"):
        return -1, text[1:-1].strip()
    if text.startswith("-"):
        return -1, UNIT.sub("", text[1:].strip())
    if text.endswith("-"):
        return -1, text[:-1].strip()
    return 1, text.removeprefix("+").strip()
