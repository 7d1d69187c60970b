"""A club's finished matches in one game, replayed for its ratings."""

import json

from django.db.models import Exists, OuterRef, QuerySet

from leagues.core.played import Listed, list_matches
from leagues.core.results import replay_marked
from leagues.core.versions import consistent_read
from leagues.models import Club, Event, Scorecard
from scoring.chronicle import Played, tallies_of
from scoring.ratings import Match


def rated_events(club: Club, game: str) -> QuerySet[Event]:
    played = Scorecard.objects.filter(event=OuterRef("pk"), state=Scorecard.State.FINISHED)
    return club.events.filter(Exists(played), game=game).order_by("date", "pk")


def replay(matches: list[Listed], *, with_tallies: bool = True) -> list[Played | None]:
    """`None` for a walkover."""
    events = list({each.event.pk: each.event for each in matches}.values())
    tables = replay_marked(events, [each.mark for each in matches])
    settings = {e.pk: (e.rules, json.dumps(e.rules.options, sort_keys=True)) for e in events}

    def played(each: Listed) -> Played | None:
        event, table = each.event, tables[each.mark.id]
        if not (outcome := table.sheet.outcome) or outcome.is_walkover:
            return None
        rules, scale = settings[event.pk]
        outcome = outcome if event.counts_past_target else outcome.without_excess()
        match = Match(table.id, each.day, each.sides, outcome, rules.lowest_wins, scale)
        counted = tallies_of(rules, table.facts, match, table.sheet.match.courses)
        place = [event.date.toordinal(), event.pk, table.table, table.id]
        return Played(match, event.pk, place, list(counted) if with_tallies else [])

    return list(map(played, matches))


def matches_of(club: Club, game: str) -> list[Match]:
    """From the facts, in order of play."""
    with consistent_read():
        played = replay(list_matches(list(rated_events(club, game))), with_tallies=False)
    return [each.match for each in played if each]
