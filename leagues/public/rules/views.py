"""The rule sheet: written from an event's options, so it cannot disagree with the scoring."""

from collections import Counter
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.decks import PATTERNS, deck_suits
from games.match_rules import describe_level_match, describe_match
from games.messages import Message, say
from leagues.models import Deck, Event, Stage
from leagues.public.pages import event_page
from leagues.services.decks import suitable_decks
from scoring.formats.registry import FORMATS
from scoring.ranking.metrics import METRICS
from scoring.standings import read_points


@event_page
def rule_sheet(request: HttpRequest, event: Event, pattern: str | None = None) -> HttpResponse:
    rules = event.rules
    game = rules.game
    patterns = {
        key: each
        for key, each in PATTERNS.items()
        if game.cards and any(deck_suits(game, key, size) for size in each.sizes)
    }
    if pattern is not None and pattern not in patterns:
        raise Http404
    pattern = pattern or usual_pattern(event)
    context = {
        "club": event.club,
        "event": event,
        "current_tab": "public:rules",
        "patterns": patterns if not game.deck_per_side else {},
        "pattern": pattern,
        "play": game.describe_play(rules.options, rules.preset, pattern),
        "scoring": game.describe_scoring(rules.options),
        "match": describe_match(rules),
        "stages": [describe_stage(event, stage) for stage in event.stages.all()],
    }
    return render(request, "public/rules/sheet.html", context)


def usual_pattern(event: Event) -> str:
    """That of the decks on this event's tables, or else of the club's smallest that suits."""
    on_tables = event.scorecards.exclude(deck=None).values_list("deck__pattern", flat=True)
    if counts := Counter(on_tables):
        return counts.most_common(1)[0][0]
    closest = min(suitable_decks(event), key=lambda deck: deck.size, default=None)
    return closest.pattern if closest else Deck.Pattern.FRENCH


def describe_stage(event: Event, stage: Stage) -> dict[str, Any]:
    format_ = FORMATS[stage.format]
    counts_points = "points" in stage.ranking and not format_.eliminates
    return {
        "row": stage,
        "format": format_,
        "level": describe_level_match(event.rules, decisive=format_.eliminates),
        "points": describe_points(event) if counts_points else [],
        "ranking": [METRICS[key] for key in stage.ranking],
    }


def describe_points(event: Event) -> list[Message]:
    scheme = read_points(event.points or None)
    parts = [
        say(
            "rule_match_points",
            "Match points: %(win)s for a win, %(draw)s for a draw and %(loss)s for a loss.",
            win=scheme.win,
            draw=scheme.draw,
            loss=scheme.loss,
        )
    ]
    if event.rules.game.table_sizes[-1] > 2:
        parts.append(
            say(
                "rule_larger_tables",
                "At a table of more than two you win, draw or lose against each of the others, "
                "and get the average.",
            )
        )
    parts += [
        say(
            "rule_place_points",
            "At a table of %(size)s, the places are worth instead: %(points)s.",
            size=size,
            points=points,
        )
        for size, points in sorted(scheme.place_points.items())
    ]
    if scheme.bye is not None:
        parts.append(say("rule_bye", "A bye is worth %(bye)s.", bye=scheme.bye))
    return parts
