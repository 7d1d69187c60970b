"""The rule sheet: written from an event's options, so it cannot disagree with the scoring."""

from collections import Counter
from dataclasses import dataclass, replace

from games.decks import PATTERNS, Pattern, deck_suits
from games.match_rules import describe_house_rules, describe_match
from games.messages import Message
from leagues.decks.services import suitable_decks
from leagues.models import Deck, Event, Stage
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
    """That of the decks on this event's tables, or else of the club's smallest that suits."""
    on_tables = event.scorecards.exclude(deck=None).values_list("deck__pattern", flat=True)
    if counts := Counter(on_tables):
        return counts.most_common(1)[0][0]
    closest = min(suitable_decks(event), key=lambda deck: deck.size, default=None)
    return closest.pattern if closest else Deck.Pattern.FRENCH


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
