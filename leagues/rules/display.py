"""The rule sheet: written from an event's options, so it cannot disagree with the scoring."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import Count

from games.base import Game
from games.decks import PATTERNS, Pattern, deck_suits
from games.match_rules import describe_house_rules, describe_match
from games.messages import Message
from leagues.models import Deck, Event, Scorecard, Stage
from scoring.fixtures.describing import describe_fixture
from scoring.formats.base import Format
from scoring.formats.describing import describe_format, describe_scheme
from scoring.ranking.metrics import METRICS, Metric
from scoring.standings import read_points
from scoring.standings.stage import EXCESS_DROPPED


@dataclass(frozen=True)
class StageRules:
    """`ranking` is empty where entries rank by how far they got, or by their place on a ladder."""

    row: Stage
    format: Format
    paragraphs: list[Message]
    ranking: list[Metric]


@dataclass(frozen=True)
class RuleSheet:
    pattern: str
    play: list[Message]
    scoring: list[Message]
    match: list[Message]
    stages: list[StageRules]


def rule_sheet(event: Event, pattern: str | None = None) -> RuleSheet:
    rules, pattern = event.rules, pattern or usual_pattern(event)
    return RuleSheet(
        pattern,
        rules.game.describe_play(rules.options, rules.preset, pattern),
        [*rules.game.describe_scoring(rules.options), *describe_house_rules(rules)],
        describe_match(rules) + _describe_fixtures(event),
        [describe_stage(event, stage) for stage in event.stages.all()],
    )


def rules_in_brief(event: Event, stages: Sequence[Stage]) -> list[tuple[Message, list[Message]]]:
    """For an announcement: what a match is, and how each stage goes, under their names."""
    rules = event.rules
    return [
        (rules.game.name, describe_match(rules)),
        *((stage.kind.name, [stage.kind.summary]) for stage in stages),
    ]


def _describe_fixtures(event: Event) -> list[Message]:
    if not event.fixture:
        return []
    is_cup = all(stage.kind.eliminates for stage in event.stages.all())
    fixture = replace(event.fixture_rules, withdrawal="keep") if is_cup else event.fixture_rules
    return describe_fixture(fixture, event.rules)


def patterns_to_offer(event: Event) -> dict[str, Pattern]:
    """Patterns that the game can be played with, if its rules name any cards."""
    rules = event.rules
    game = rules.game
    wordings = {str(game.describe_play(rules.options, rules.preset, key)) for key in PATTERNS}
    return {
        key: pattern
        for key, pattern in PATTERNS.items()
        if len(wordings) > 1 and any(deck_suits(game, key, size) for size in pattern.sizes)
    }


def usual_pattern(event: Event) -> str:
    return usual_patterns([event])[event.pk]


def usual_patterns(events: Sequence[Event]) -> dict[int, str]:
    """That of the decks on an event's tables, or of the club's smallest that suits, or the game's.

    The events are one club's.
    """
    decks = list(Deck.objects.filter(club__in={event.club_id for event in events}))
    tables = Scorecard.objects.filter(event__in=events, deck__isnull=False)
    used = tables.values_list("event", "deck__pattern").annotate(times=Count("pk"))
    # The commonest comes last, and stays.
    on_tables = {pk: key for pk, key, _ in used.order_by("times", "deck__pattern")} if decks else {}
    return {each.pk: on_tables.get(each.pk) or _closest(each.rules.game, decks) for each in events}


def _closest(game: Game, decks: list[Deck]) -> str:
    suitable = [deck for deck in decks if deck.active and deck_suits(game, deck.pattern, deck.size)]
    closest = min(suitable, key=lambda deck: deck.size, default=None)
    return closest.pattern if closest else game.pattern


def describe_stage(event: Event, stage: Stage) -> StageRules:
    paragraphs = describe_format(
        stage.kind, event.match_rules, stage.format_options, stage.qualifiers
    )
    ranking = stage.ranking if stage.kind.follows_ranking else []
    if "points" in ranking:
        paragraphs += describe_points(event, stage.kind.side_size)
    if not event.fixture and ("points" in ranking or not stage.kind.follows_ranking):
        paragraphs += stage.kind.describe_rounds_out(read_points(event.points or None))
    rules = event.match_rules
    if rules.game.stops_at_target and rules.options["target"] and not event.counts_past_target:
        paragraphs.append(EXCESS_DROPPED)
    return StageRules(stage, stage.kind, paragraphs, [METRICS[key] for key in ranking])


def describe_points(event: Event, side_size: int = 1) -> list[Message]:
    return describe_scheme(read_points(event.points or None), event.match_rules, side_size)
