"""Publishing a game's ratings, careers and records, going on from a checkpoint where one holds."""

import json
from bisect import bisect_left
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone

from leagues.core.played import Listed, list_matches
from leagues.core.publishing import digest, publish, to_build_on
from leagues.core.results import has_unpublished_results, published_finishes
from leagues.core.versions import raise_version
from leagues.models import Club, Event, Player, Scorecard
from leagues.models.history import Career, GameHistory, RatingList
from leagues.ratings.services.matches import matches_of, rated_events, replay
from scoring.chronicle import Chapter, Chronicle
from scoring.ratings import Ratings, rate

# Tables finish in any order and slips get corrected, so the checkpoint stays behind the latest
# evening. Of a very long one it leaves out one or two `STEP`s of matches.
EVENING = timedelta(hours=12)
STEP = 250


@dataclass(frozen=True)
class _Figures:
    """`fields` are the rating list's. A chapter is a player, whether it is settled, and JSON."""

    events: list[int]
    is_rebuilt: bool
    fields: dict[str, Any]
    chapters: list[tuple[int, bool, str]]


def ratings_now(club: Club, game: str) -> Ratings:
    """From the facts of all events, for decisions such as seeding."""
    return rate(matches_of(club, game))


def publish_ratings(history_id: int) -> bool:
    return publish(GameHistory, history_id, _compute, _store, _is_provisional)


def _is_provisional(history: GameHistory) -> bool:
    return has_unpublished_results(history.club.events.filter(game=history.game))


def _compute(history: GameHistory) -> dict[bool, _Figures]:
    events = list(rated_events(history.club, history.game))
    matches = list_matches(events)
    lists = to_build_on(history, history.lists.defer("figures", "checkpoint"))
    stored = {each.public: each for each in lists}
    whole = _figures(events, matches, stored.get(False))
    public = [event for event in events if event.public]
    if public == events and len({each.settled_digest for each in stored.values()}) < 2:
        return {False: whole, True: whole}
    open_matches = [each for each in matches if each.event.public]
    return {False: whole, True: _figures(public, open_matches, stored.get(True))}


def _store(history: GameHistory, figures: dict[bool, _Figures]) -> None:
    GameHistory.objects.filter(pk=history.pk).update(
        counted=figures[False].events, counted_in_public=figures[True].events
    )
    # Someone may have been merged away during the replay.
    members = set(Player.objects.filter(club=history.club_id).values_list("pk", flat=True))
    for public, each in figures.items():
        if not history.lists.filter(public=public).update(version=history.version, **each.fields):
            history.lists.create(public=public, version=history.version, **each.fields)
        careers = history.careers.filter(public=public)
        (careers if each.is_rebuilt else careers.filter(settled=False)).delete()
        Career.objects.bulk_create(
            (
                Career(history=history, public=public, player_id=pk, settled=settled, figures=text)
                for pk, settled, text in each.chapters
                if pk in members
            ),
            batch_size=200,
        )


def _figures(events: list[Event], matches: list[Listed], stored: RatingList | None) -> _Figures:
    chronicle, start = _resume(matches, stored)
    end = max(start, _settled(matches))
    played = replay(matches[start:])
    fields: dict[str, Any] = {}
    settled: dict[int, Chapter] = {}
    if end > start or not start:
        settled = chronicle.extend(list(filter(None, played[: end - start])), to_the_end=False)
        fields = {
            "checkpoint": chronicle.to_bytes(),
            "settled": end,
            "settled_digest": _digest(matches[:end]),
        }
    latest = chronicle.extend(list(filter(None, played[end - start :])), to_the_end=True)
    _award_titles(chronicle, events)
    fields["figures"] = _encode(chronicle.rating_list({m.mark.id: m.mark.event for m in matches}))
    chapters = [
        (player, is_settled, _encode(chapter))
        for is_settled, part in ((True, settled), (False, latest))
        for player, chapter in part.items()
    ]
    return _Figures([event.pk for event in events], not start, fields, chapters)


def _resume(matches: list[Listed], stored: RatingList | None) -> tuple[Chronicle, int]:
    """A checkpoint holds while the order of play still begins with the very matches it took in."""
    if stored and stored.settled and stored.settled_digest == _digest(matches[: stored.settled]):
        with suppress(Exception):  # However it may be damaged, the facts can replace it.
            return Chronicle.from_bytes(bytes(stored.checkpoint)), stored.settled
    return Chronicle(), 0


def _settled(matches: list[Listed]) -> int:
    if not matches:
        return 0
    since = min(matches[-1].mark.played_at, timezone.now()) - EVENING
    before = bisect_left(matches, since, key=lambda each: each.mark.played_at)
    return max(before, (len(matches) // STEP - 1) * STEP)


def _digest(matches: list[Listed]) -> str:
    return digest("".join(each.facts for each in matches))


def _award_titles(chronicle: Chronicle, events: list[Event]) -> None:
    titles: Counter[int] = Counter()
    over = [event for event in events if event.published_as_over]
    for event, rows in zip(over, published_finishes(over), strict=True):
        for player in {player for row in rows if row[0] == 1 for player in row[1]}:
            titles[player] += 1
            if player in chronicle.careers:
                chronicle.careers[player].achieve("titles", titles[player], event.date)


def _encode(figures: dict[str, Any]) -> str:
    return json.dumps(figures, separators=(",", ":"), default=str)


def outdate_ratings(event: Event) -> None:
    history = GameHistory.objects.filter(club=event.club_id, game=event.game).first()
    # A stale row may be being published from the event as it was before this change.
    if not history or not (history.stale or event.pk in history.counted):
        if not event.scorecards.filter(state=Scorecard.State.FINISHED).exists():
            return
        history = GameHistory.objects.get_or_create(club_id=event.club_id, game=event.game)[0]
    raise_version(GameHistory, history.pk)
