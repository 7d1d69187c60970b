"""A game with its options settled."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.base import DealScore, Game, Options
from games.errors import Refusal
from games.fields import Choice, missing, read_fields
from games.messages import say, term
from games.registry import GAMES


@dataclass(frozen=True)
class Rules:
    game: Game
    preset: str
    options: Options
    _valued: dict[tuple[str, int], DealScore] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def score_deal(self, facts: object, sides: int) -> DealScore:
        """An event's deals are mostly alike, so each kind is checked and valued once."""
        key = (repr(facts), sides)
        if key not in self._valued:
            self._valued[key] = self.game.score_deal(facts, self.options, sides)
        return self._valued[key]

    @property
    def lowest_wins(self) -> bool:
        return self.game.lowest_wins(self.options)

    def deal_limit(self, sides: int) -> int | None:
        circuits = self.options["circuits"]
        limit: int | None = circuits * sides if circuits else self.options["deals"]
        return limit


def find_game(key: object) -> Game:
    declared = Choice("game", term("Game"), {key: game.name for key, game in GAMES.items()})
    if key is None:
        raise missing(declared)
    declared.check(key, 0)
    return GAMES[str(key)]


def resolve_rules(game_key: object, preset: object = None, options: object = None) -> Rules:
    """Lay `options` over a preset. The result names every option, so it can be stored."""
    game = find_game(game_key)
    if preset is None:
        preset = next(iter(game.presets))
    labels = {key: each.label for key, each in game.presets.items()}
    Choice("preset", term("Preset"), labels).check(preset, 0)
    return _overlaid(game, str(preset), game.presets[str(preset)].options, options)


def alter_rules(rules: Rules, options: object) -> Rules:
    """Lay `options` over rules that are already settled."""
    return _overlaid(GAMES[rules.game.key], rules.preset, rules.options, options)


def _overlaid(game: Game, preset: str, base: Options, options: object) -> Rules:
    given = {} if options is None else options
    read_fields(game.options, given, within="options")
    assert isinstance(given, Mapping)
    if given.get("deals") and given.get("circuits"):
        message = say(
            "deals_and_circuits",
            "Limit the number of deals or the deals for each player, not both.",
        )
        raise Refusal(message, "circuits")
    # The two are one limit said in two ways, so either replaces the other.
    cleared = (
        {"deals": None, "circuits": None} if given.get("deals") or given.get("circuits") else {}
    )
    resolved = read_fields(game.options, {**base, **cleared, **given})
    game.check_options(resolved)
    return Rules(game.under(resolved), preset, resolved)


def stored_rules(game_key: str, preset: str, options: Options) -> Rules:
    """Rules as an event stored them. Options added since follow its preset, or their defaults."""
    game = GAMES[game_key]
    defaults = {each.name: each.default for each in game.options}
    of_preset = game.presets[preset].options if preset in game.presets else {}
    settled = {**defaults, **of_preset, **options}
    return Rules(game.under(settled), preset, settled)
