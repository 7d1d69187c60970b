"""Whether a text that holds a member's name, or some of it, means that member."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from leagues.models import Player
from leagues.players.services.former_names import name_digest
from leagues.players.services.name_search import WORD, Fit, Hit, NameSearch, Text, stems

MOST_WORDS_OF_A_FORMER_NAME = 4


class Likelihood(StrEnum):
    """From the most likely down."""

    SURE = "sure"
    PART_OF_THE_NAME = "part_of_the_name"
    OTHER_MEMBER = "other_member"
    OTHER_WORD = "other_word"


MEANT = (Likelihood.SURE, Likelihood.PART_OF_THE_NAME)


@dataclass(frozen=True)
class Verdict:
    """`hits` are the stretches to replace, and `others` the members who may be meant instead."""

    likelihood: Likelihood
    hits: list[Hit]
    others: list[Player]


class Attribution:
    def __init__(self, player: Player, texts: Iterable[str]) -> None:
        self.search = NameSearch(player.name)
        self.former = [NameSearch(name) for name in sorted(_former_names_in(texts, player))]
        members = player.club.players.filter(forgotten=False).exclude(pk=player.pk)
        self.members = [(member, NameSearch(member.name)) for member in members]

    def verdict(self, written: str, is_own: bool) -> Verdict | None:
        """`None` if the text has nothing of the name."""
        text = Text(written)
        if not (hits := self._hits(text)):
            return None
        rivals = [(member, hit) for member, search in self.members for hit in search.hits(text)]
        judged = [_judge(hit, rivals, is_own) for hit in hits]
        if any(likelihood is Likelihood.SURE for likelihood, _ in judged):
            # After "Karl Maier", a mere "Karl" is the same man.
            judged = [_judge(hit, rivals, True) for hit in hits]
        best = next(each for each in Likelihood if any(each is found for found, _ in judged))
        chosen = [hit for hit, (found, _) in zip(hits, judged, strict=True) if found is best]
        others = [member for _, members in judged for member in members]
        return Verdict(best, chosen, list(dict.fromkeys(others)))

    def namesakes(self) -> list[Player]:
        """Other members whose own name holds the whole of this one."""
        return [
            member
            for member, _ in self.members
            if any(hit.is_whole and hit.fit is Fit.CLEAR for hit in self._hits(Text(member.name)))
        ]

    def _hits(self, text: Text) -> list[Hit]:
        found = self.search.hits(text)
        for search in self.former:
            # "Anna" is often renamed "Anna Berger" just because there is a second Anna.
            is_telling = len(search.words) > 1
            found += [replace(h, is_whole=h.is_whole and is_telling) for h in search.hits(text)]
        apart: list[Hit] = []
        for hit in sorted(found, key=lambda hit: (hit.start - hit.stem_end, not hit.is_whole)):
            if all(hit.end <= other.start or other.end <= hit.start for other in apart):
                apart.append(hit)
        return sorted(apart, key=lambda hit: hit.start)


def _judge(
    hit: Hit, rivals: list[tuple[Player, Hit]], is_own: bool
) -> tuple[Likelihood, list[Player]]:
    longer, equal = [], []
    for member, rival in rivals:
        if (rival.start, rival.stem_end) == (hit.start, hit.stem_end):
            equal += [member] if rival.is_whole >= hit.is_whole and not is_own else []
        elif rival.start <= hit.start and hit.stem_end <= rival.stem_end:
            longer.append(member)
    if longer:
        return Likelihood.OTHER_MEMBER, longer
    if hit.fit is Fit.INSIDE_A_WORD or (hit.fit is Fit.SHORT_ENDING and not is_own):
        return Likelihood.OTHER_WORD, []
    if equal:
        return Likelihood.OTHER_MEMBER, equal
    return Likelihood.SURE if hit.is_whole or is_own else Likelihood.PART_OF_THE_NAME, []


def _former_names_in(texts: Iterable[str], player: Player) -> set[str]:
    """Only their digests are stored, so each stretch of words is tried against those."""
    digests = set(player.former_names.values_list("digest", flat=True))
    if not digests:
        return set()
    stretches = set()
    for text in set(texts):
        words = list(WORD.finditer(text))
        for n, last in enumerate(words):
            for stem in stems(last[0]):
                for first in range(max(0, n + 1 - MOST_WORDS_OF_A_FORMER_NAME), n + 1):
                    before = [word[0] for word in words[first:n]]
                    as_written = text[words[first].start() : last.start()] + stem
                    stretches |= {as_written, " ".join([*before, stem]), " ".join([stem, *before])}
    return {each for each in stretches if name_digest(player.club, each) in digests}
