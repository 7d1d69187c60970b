"""Publishing a game's ratings, careers and records, each time by a full replay."""

import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from games.messages import to_json
from games.statistics import Tally, add_up, best_partner
from leagues.core.publishing import publish
from leagues.core.records import entry_players
from leagues.models import Club, Player, Snapshot
from leagues.models.history import Career, GameHistory, RatingList
from leagues.ratings.services.matches import EventMatches, in_order_of_play, load_matches
from scoring import careers
from scoring.ratings import Match, Rating, Ratings, rate

# An event, a rank in it, and the size of its field.
Placing = tuple[int, int, int]


@dataclass(frozen=True)
class _Figures:
    """Encoded JSON: the list, and each player's career."""

    events: list[int]
    rating_list: str
    careers: dict[int, str]


def ratings_now(club: Club, game: str) -> Ratings:
    """From the facts of all events, for decisions such as seeding."""
    return rate(in_order_of_play(load_matches(club, game)))


def publish_ratings(history_id: int) -> bool:
    return publish(GameHistory, history_id, _compute, _store)


def _compute(history: GameHistory) -> dict[bool, _Figures]:
    events = load_matches(history.club, history.game, with_tallies=True)
    placings = _placings(events)
    public = [each for each in events if each.event.public]
    whole = _figures(events, placings)
    return {False: whole, True: whole if len(public) == len(events) else _figures(public, placings)}


def _store(history: GameHistory, figures: dict[bool, _Figures]) -> None:
    GameHistory.objects.filter(pk=history.pk).update(
        counted=figures[False].events, counted_in_public=figures[True].events
    )
    history.lists.all().delete()
    history.careers.all().delete()
    # Someone may have been merged away during the replay.
    members = set(Player.objects.filter(club=history.club_id).values_list("pk", flat=True))
    for public, each in figures.items():
        RatingList.objects.create(history=history, public=public, figures=each.rating_list)
        Career.objects.bulk_create(
            (
                Career(history=history, public=public, player_id=player, figures=text)
                for player, text in each.careers.items()
                if player in members
            ),
            batch_size=200,
        )


def _placings(events: list[EventMatches]) -> dict[int, dict[int, Placing]]:
    """Each player's best final rank in each finished event."""
    found: dict[int, dict[int, Placing]] = {}
    for event in (each.event for each in events if each.event.published_as_over):
        snapshots = Snapshot.objects.filter(event=event)
        rows = snapshots.values_list("data__overall__rows", flat=True).first() or []
        teams = entry_players(event)
        found[event.pk] = {
            player: (event.pk, row["rank"], len(rows))
            for row in reversed(rows)
            for player in teams[row["entry"]]
        }
    return found


def _figures(events: list[EventMatches], placings: dict[int, dict[int, Placing]]) -> _Figures:
    matches = in_order_of_play(events)
    event_of = {match.id: each.event.pk for each in events for _, match in each.matches}
    ratings, found = rate(matches), careers.careers(matches)
    tallies: dict[int, list[Tally]] = defaultdict(list)
    finishes: dict[int, list[Placing]] = defaultdict(list)
    for each in events:
        for player, own in each.tallies.items():
            tallies[player] += own
        for player, placing in placings.get(each.event.pk, {}).items():
            finishes[player].append(placing)
            if placing[1] == 1 and player in found:
                titles = sum(rank == 1 for _, rank, _ in finishes[player])
                found[player].achieve("titles", titles, each.event.date)
    rating_list = {
        "matches": ratings.matches,
        "tells_apart": ratings.tells_apart,
        "stronger_wins": ratings.stronger_wins,
        "rows": [_row(rating, found[rating.player]) for rating in ratings.players],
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
            for kind, holders in careers.record_holders(found).items()
        },
    }
    texts = {}
    for rating in ratings.players:
        player, career = rating.player, found[rating.player]
        summed = add_up(tallies[player])
        partner = best_partner(summed)
        texts[player] = _encode(
            _row(rating, career)
            | {
                "tells_apart": ratings.tells_apart,
                "history": rating.history,
                "events": finishes[player][::-1],
                "recent": [
                    _result(match, side, event_of[match.id])
                    for match, side in reversed(career.recent)
                ],
                "meetings": [[rival, *counts] for rival, counts in career.meetings.items()],
                "statistics": [_tally(tally) for tally in summed if tally.partner is None],
                "best_partner": partner and _tally(partner),
            }
        )
    return _Figures([each.event.pk for each in events], _encode(rating_list), texts)


def _row(rating: Rating, career: careers.Career) -> dict[str, Any]:
    return {
        "player": rating.player,
        "rating": rating.rating,
        "deviation": rating.deviation,
        "matches": career.matches,
        "wins": career.wins,
        "last_played": rating.history[-1][0],
    }


def _result(match: Match, side: int, event: int) -> dict[str, Any]:
    places, scores = match.outcome.places, match.outcome.scores
    rivals = [other for other, place in enumerate(places) if place and other != side]
    return {
        "scorecard": match.id,
        "event": event,
        "date": match.day,
        "place": places[side],
        "sides": len(rivals) + 1,
        "score": scores[side] if scores else None,
        "opponents": [player for other in rivals for player in match.sides[other]],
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


def _encode(figures: dict[str, Any]) -> str:
    return json.dumps(figures, separators=(",", ":"), default=str)
