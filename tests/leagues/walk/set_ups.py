"""Events made up at random from what the formats declare, so that a new format joins in."""

from games.errors import Refusal
from games.fields import Whole
from games.rules import resolve_rules
from scoring.formats.registry import FORMATS

GAMES = [
    ("points", {}),
    ("points", {"lowest_wins": True}),
    ("points", {"lowest_wins": True, "deals": 2}),
    ("schnapsen", {}),
    ("schnapsen", {"wins": 2}),
    ("snapszer", {}),
]
RANKINGS = [
    ["score", "wins"],
    ["wins", "average"],
    ["points", "head_to_head", "score"],
    ["points", "buchholz_cut1", "sonneborn_berger"],
    ["difference", "points"],
]
POINTS = [
    {},
    {},
    {"win": 3, "draw": 1, "loss": 0},
    {"win": 2, "draw": 1, "loss": 0.5, "bye": 0},
    {"place_points": {"3": [3, 1, 0], "4": [4, 2, 1, 0]}},
]


def made_up_event(format, random):
    """The body that creates it, and those of its later stages."""
    suited = [each for each in GAMES if FORMATS[format].suits(resolve_rules(each[0]).game)]
    key, options = random.choice(suited)
    game = resolve_rules(key).game
    event = {"game": key, "options": options, "points": random.choice(POINTS), "public": True}
    drawn = [each for each in FORMATS.values() if each.has_draw and each.suits(game)]
    later = [
        made_up_stage(each, game, random, is_first=False)
        | {"qualifiers": random.choice([None, each.fewest_entries(game), 4, 4, 5])}
        for each in random.choices(drawn, k=random.choice([0, 0, 0, 0, 1, 1, 1, 2]))
    ]
    return event | made_up_stage(FORMATS[format], game, random, is_first=True), later


def made_up_stage(format, game, random, is_first):
    fields = format.options_to_ask(game, is_first=is_first)
    while True:
        options = {field.name: small_value(field, random) for field in fields}
        try:
            format.resolve_options(game, options)
        except Refusal:
            continue
        ranking = {"ranking": random.choice(RANKINGS)} if random.random() < 0.4 else {}
        return {"format": format.key, "format_options": options, **ranking}


def small_value(field, random):
    if field.name == "rounds":
        return random.randint(1, 5)
    if isinstance(field, Whole):
        return min(field.least + random.choice([0, 0, 1, 1, 2]), field.most)
    if field.name == "rebuy":
        return random.random() < 0.8
    return random.choice(field.picks(2) or [field.default])
