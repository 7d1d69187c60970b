"""Finding a name in a text, however it is spelt, inflected or run together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property

from leagues.core.names import search_key

WORD = re.compile(r"[^\W_]+")
GAP = re.compile(r"[\W_]{0,3}")
# These say nothing on their own.
PARTICLES = {"von", "van", "vom", "zu", "de", "der", "den", "di", "da", "la", "le", "el", "the"}
PARTICLES |= {"dr", "prof", "mag", "ing", "jr", "jun", "sen", "ifj", "id", "und", "and", "es"}
# Without accents. Hungarian -val and -vel take on the name's last consonant: "Péterrel".
_CASE = "n[ae]k|[b-df-hj-np-tv-z]?[ae]l|ert|b[ae]n?|[brt]ol|r[ae]|h[oe]z|ig|kent|[aeo]?t|[eo]?n"
ENDING = re.compile(rf"s|e?ns|sche[mnrs]?|fele|(?:ne|ek|e)?(?:{_CASE}|i|j?[ae])?")
ENDING_SET_OFF = re.compile(r"['’`´]s|-(?:n[ae]k|[b-df-hj-np-tv-z][ae]l|ert|fele|[rt]ol|h[oe]z)")
# Events are named after people in one word: "Maierpokal", "Kovácskupa".
OCCASION = re.compile(r"s?(?:gedae?chtnis|gedenk|emlek)?(?:pokal|cup|turnier|preis|kupa|verseny)")
SHORTEST_INSIDE_A_WORD = 4
SHORTEST_RUN_TOGETHER = 7
UNMISTAKABLE = 6


class Fit(Enum):
    CLEAR = auto()
    # "Markt" may be Mark with a Hungarian ending.
    SHORT_ENDING = auto()
    INSIDE_A_WORD = auto()


@dataclass(frozen=True)
class Hit:
    """The name is `text[start:stem_end]`, and its ending goes on to `end`."""

    start: int
    stem_end: int
    end: int
    fit: Fit
    is_whole: bool


class Text:
    """A text beside its `plain` form, which has no capitals or accents."""

    def __init__(self, written: str) -> None:
        self.written = written
        self.plain = "".join(map(_plain, written))

    @cached_property
    def origins(self) -> list[int]:
        """For each place in `plain`, the place in the text as written."""
        places = [n for n, letter in enumerate(self.written) for _ in _plain(letter)]
        return [*places, len(self.written)]

    @cached_property
    def outline(self) -> str:
        return _outline(self.plain)

    def letter(self, at: int) -> str:
        return self.written[self.origins[at]]

    def breaks_at(self, at: int) -> bool:
        """Between words, also in "KarlMaier" and "maier2024"."""
        if at in (0, len(self.plain)):
            return True
        before, after = self.plain[at - 1], self.plain[at]
        if before.isalpha() and after.isalpha():
            return self.letter(at - 1).islower() and self.letter(at).isupper()
        return not (before.isdigit() and after.isdigit())

    def rest_of_word(self, at: int) -> str:
        end = next(n for n in range(at, len(self.plain) + 1) if self.breaks_at(n))
        return self.plain[at:end]


@dataclass(frozen=True)
class _Piece:
    start: int
    end: int
    word: str
    is_initial: bool = False


class NameSearch:
    def __init__(self, name: str) -> None:
        self.words = list(dict.fromkeys(WORD.findall(search_key(name))))
        telling = [word for word in self.words if len(word) > 1 and not word.isdigit()]
        self.telling = [word for word in telling if word not in PARTICLES] or telling
        self.outlines = [_outline(word) for word in self.telling]

    def hits(self, text: Text) -> list[Hit]:
        if not any(outline in text.outline for outline in self.outlines):
            return []
        return [hit for run in self._runs(text) if (hit := self._hit(text, run))]

    def _pieces(self, text: Text) -> Iterator[_Piece]:
        for word in self.words:
            for found in re.finditer(_spellings(word), text.plain):
                if word in self.telling or all(map(text.breaks_at, found.span())):
                    yield _Piece(*found.span(), word)
        for word in self.telling:
            for found in re.finditer(rf"(?<![^\W_]){word[0]}\.", text.plain):
                yield _Piece(*found.span(), word, is_initial=True)

    def _runs(self, text: Text) -> Iterator[list[_Piece]]:
        """Different words of the name that follow each other, in any order."""
        run: list[_Piece] = []
        for piece in sorted(self._pieces(text), key=lambda piece: (piece.start, -piece.end)):
            if run and piece.start < run[-1].end:
                continue
            if run and not self._continues(text, run, piece):
                yield run
                run = []
            run.append(piece)
        if run:
            yield run

    @staticmethod
    def _continues(text: Text, run: list[_Piece], piece: _Piece) -> bool:
        if piece.word in (each.word for each in run):
            return False
        return bool(GAP.fullmatch(text.plain, run[-1].end, piece.start))

    def _hit(self, text: Text, run: list[_Piece]) -> Hit | None:
        spelt_out = {piece.word for piece in run if not piece.is_initial}
        telling = spelt_out.intersection(self.telling)
        if not telling:
            return None
        start, stem_end = run[0].start, run[-1].end
        stem = text.plain[start:stem_end]
        fit, ending = _ending(text, stem_end)
        if not text.breaks_at(start):
            fit = Fit.INSIDE_A_WORD
        elif fit is Fit.INSIDE_A_WORD and OCCASION.fullmatch(text.rest_of_word(stem_end)):
            fit = Fit.CLEAR
        if len(telling) > 1:
            is_run_together = stem.isalpha() and len(stem) >= SHORTEST_RUN_TOGETHER
            fit = Fit.CLEAR if is_run_together or fit is Fit.SHORT_ENDING else fit
        elif fit is Fit.SHORT_ENDING and len(stem) >= UNMISTAKABLE and ending[-1] not in "aei":
            fit = Fit.CLEAR  # "Kovácsot" is him, but "Martina" is not Martin.
        is_short = stem.isascii() and len(stem) + text.breaks_at(start) < SHORTEST_INSIDE_A_WORD
        if fit is Fit.INSIDE_A_WORD and is_short:
            return None
        is_whole = len(telling) > 1 or len(spelt_out) == len(self.words)
        at = text.origins
        return Hit(at[start], at[stem_end], at[stem_end + len(ending)], fit, is_whole)


def stems(word: str) -> set[str]:
    """What the word may be without an ending: "Béláért" gives "Béla" among others."""
    cut = {word[:n] for n in range(2, len(word)) if ENDING.fullmatch(search_key(word[n:]))}
    short = {stem[:-1] + _plain(stem[-1]) for stem in cut if stem[-1] in "áéÁÉ"}
    return {word} | cut | short


def _ending(text: Text, at: int) -> tuple[Fit, str]:
    if (set_off := ENDING_SET_OFF.match(text.plain, at)) and text.breaks_at(set_off.end()):
        return Fit.CLEAR, set_off[0]
    rest = text.rest_of_word(at)
    if not ENDING.fullmatch(rest):
        return Fit.INSIDE_A_WORD, ""
    is_telling = rest in ("", "s") or len(rest) > 2 or text.letter(at - 1) in "áéÁÉ"
    return Fit.CLEAR if is_telling else Fit.SHORT_ENDING, rest


@cache
def _plain(letter: str) -> str:
    return " " if letter.isspace() else search_key(letter)


def _outline(plain: str) -> str:
    """What all the spellings of a word have in common."""
    return re.sub(r"(.)\1+", r"\1", plain.replace("e", ""))


def _spellings(word: str) -> str:
    """Müller, Mueller and Muller are one, and Kovács is in "Kováccsal"."""
    if len(word) > SHORTEST_INSIDE_A_WORD:
        word = re.sub("(?<=[aou])e(?=.)", "", word)
    pattern = re.sub("[aou](?=.)", r"\g<0>e?", word)
    return re.sub("(?:cs|gy|ly|ny|sz|ty|zs)$", lambda end: f"{end[0][0]}?{end[0]}", pattern)
