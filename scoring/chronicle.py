"""Ratings and careers that can be stored after any match, and extended from there."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from io import BytesIO
from itertools import chain
from typing import Any

import numpy as np

from games.base import Course
from games.messages import from_json, to_json
from games.rules import Rules
from games.statistics import Tally, add_up, best_partner
from scoring.careers import RECENT_MATCHES, Career, Feat, extend_careers, record_holders
from scoring.ratings import Match, Rater, contests_in

# One player's part in a run of matches, as JSON.
Chapter = dict[str, Any]
# With its place in the order in which statistics are listed. That must survive JSON.
PlacedTally = tuple[list[Any], Tally]


@dataclass(frozen=True, slots=True)
class Played:
    """`tallies` come with their player. They are listed by the `place` of their first match."""

    match: Match
    event: int
    place: list[Any]
    tallies: list[tuple[int, Tally]]


@dataclass
class Chronicle:
    """All that later matches need to know of earlier ones. Its size follows the players alone."""

    rater: Rater = field(default_factory=Rater)
    careers: defaultdict[int, Career] = field(default_factory=lambda: defaultdict(Career))

    def extend(self, played: list[Played], *, to_the_end: bool) -> dict[int, Chapter]:
        """Each player's chapter. After `to_the_end`, the chronicle is only good for reading."""
        contests = list(contests_in(each.match for each in played))
        histories = self.rater.extend(contests, to_the_end=to_the_end)
        extend_careers(self.careers, contests)
        event_of = {each.match.id: each.event for each in played}
        tallies = defaultdict(list)
        for each in played:
            for player, tally in each.tallies:
                tallies[player].append((each.place, tally))
        chapters = {}
        for player in {*histories, *self.rater.present, *tallies}:
            career = self.careers.get(player) or Career()
            chapters[player] = {
                "history": histories.get(player, []),
                "recent": [
                    _result(each, side, player, event_of[each.id]) for each, side in career.recent
                ],
                "meetings": [[rival, *counts] for rival, counts in career.meetings.items()],
                "partners": [[other, *counts] for other, counts in career.partners.items()],
                "tallies": [(place, _tally(each)) for place, each in _add_up(tallies[player])],
            }
            career.recent.clear()
            career.meetings.clear()
            career.partners.clear()
        return chapters

    def rating_list(self, event_of: Mapping[int, int]) -> dict[str, Any]:
        """Ratings and records as JSON. `event_of` gives each match's event."""
        ratings, careers = self.rater.ratings(), self.careers
        return {
            "matches": ratings.matches,
            "tells_apart": ratings.tells_apart,
            "stronger_wins": ratings.stronger_wins,
            "rows": [
                {
                    "player": each.player,
                    "rating": each.rating,
                    "deviation": each.deviation,
                    "matches": each.matches,
                    "wins": careers[each.player].wins,
                    "last_played": careers[each.player].feats["matches"].day,
                }
                for each in ratings.players
            ],
            "records": {
                kind: [
                    {
                        "player": player,
                        "value": feat.value,
                        "date": feat.day,
                        "scorecard": feat.match,
                        "event": feat.match and event_of[feat.match],
                    }
                    for player, feat in holders
                ]
                for kind, holders in record_holders(careers).items()
            },
        }

    def to_bytes(self) -> bytes:
        rater = self.rater
        filters, arrays = rater.filters.state()
        careers = [
            (
                (player, each.matches, each.wins, each.streak),
                [(kind, feat.value, feat.day, feat.match) for kind, feat in each.feats.items()],
            )
            for player, each in self.careers.items()
        ]
        plain = json.dumps(
            [filters, list(rater.rows), rater.contests, rater.day, rater.present, careers],
            default=date.toordinal,
        )
        file = BytesIO()
        np.savez(file, allow_pickle=False, plain=np.frombuffer(plain.encode(), np.uint8), **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Chronicle":
        """Reads only numbers and JSON, so the bytes cannot run code."""
        with np.load(BytesIO(stored), allow_pickle=False) as arrays:
            filters, rows, contests, day, present, careers = json.loads(arrays["plain"].tobytes())
            chronicle = cls(Rater(contests=contests, day=date.fromordinal(day), present=present))
            chronicle.rater.filters.resume(filters, arrays)
        for (player, *counts), feats in careers:
            career = chronicle.careers[player] = Career(*counts)
            for kind, value, day, match in feats:
                career.feats[kind] = Feat(value, date.fromordinal(day), match)
        chronicle.rater.rows = {player: row for row, player in enumerate(rows)}
        chronicle.rater.played = Counter({each: chronicle.careers[each].matches for each in rows})
        return chronicle


def join_chapters(chapters: list[Chapter]) -> dict[str, Any]:
    """One player's chapters, oldest first and read back from JSON, as a whole career."""

    def every(part: str) -> Iterator[Any]:
        return chain.from_iterable(chapter.get(part, ()) for chapter in chapters)

    placed = _add_up((place, _read_tally(**each)) for place, each in every("tallies"))
    partner = best_partner(tally for _, tally in placed)
    return {
        "history": list(every("history")),
        "recent": list(every("recent"))[::-1][:RECENT_MATCHES],
        "meetings": _sum_by_player(every("meetings")),
        "partners": _sum_by_player(every("partners")),
        "statistics": [_tally(tally) for _, tally in placed if tally.partner is None],
        "best_partner": partner and _tally(partner),
    }


def _sum_by_player(rows: Iterable[list[int]]) -> list[list[int]]:
    sums: dict[int, list[int]] = {}
    for player, *counts in rows:
        sums[player] = list(map(sum, zip(counts, sums.get(player, [0, 0, 0]), strict=True)))
    return [[player, *counts] for player, counts in sums.items()]


def _add_up(tallies: Iterable[PlacedTally]) -> list[PlacedTally]:
    ordered = sorted(tallies, key=lambda each: each[0])
    first = {(tally.key, tally.partner): place for place, tally in reversed(ordered)}
    return [(first[each.key, each.partner], each) for each in add_up(t for _, t in ordered)]


def _result(match: Match, side: int, player: int, event: int) -> dict[str, Any]:
    places, scores = match.outcome.places, match.outcome.scores
    rivals = [other for other, place in enumerate(places) if place and other != side]
    return {
        "scorecard": match.id,
        "event": event,
        "date": match.day,
        "place": places[side],
        "sides": len(rivals) + 1,
        "score": scores[side] if scores else None,
        "opponents": [rival for other in rivals for rival in match.sides[other]],
        "partners": [partner for partner in match.sides[side] if partner != player],
    }


def _tally(tally: Tally) -> dict[str, Any]:
    return {
        "key": tally.key,
        "label": to_json(tally.label),
        "kind": tally.kind,
        "value": tally.value,
        "out_of": tally.out_of,
        "player": tally.partner,
    }


def _read_tally(label: Any, player: int | None, **rest: Any) -> Tally:
    return Tally(label=from_json(label), partner=player, **rest)


def tallies_of(
    rules: Rules, deals: Sequence[Any], match: Match, courses: Sequence[Course] = ()
) -> Iterator[tuple[int, Tally]]:
    for side, players in enumerate(match.sides):
        for tally in rules.game.statistics(
            deals, side, rules.options, len(match.sides), games=match.outcome.games, courses=courses
        ):
            if tally.partner is not None:
                tally = replace(tally, partner=match.sides[tally.partner][0])
            for player in players:
                yield player, tally
