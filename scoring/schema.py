"""JSON Schema for facts, options and requests, made from what games and formats declare."""

from collections.abc import Iterable, Mapping
from typing import Any

from games import fields
from games.base import MOST_DEALS, Game
from games.referee import REFEREED
from games.referee.records import SNAPSZER_FIELDS, TWO_HANDED, TWO_HANDED_FIELDS
from games.registry import GAMES
from scoring.amounts import Amount, Share
from scoring.fixtures.rules import FIXTURE_FIELDS, LARGEST_BOARD, MOST_BOARDS, Boards
from scoring.formats.registry import FORMATS
from scoring.requests import CLOSED
from scoring.standings.settings import POINTS_FIELDS, PlacePoints

Json = dict[str, Any]


def ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def list_of(item: Json, **limits: int) -> Json:
    return {"type": "array", "items": item, **limits}


def components() -> dict[str, Json]:
    games = GAMES.values()
    families = {
        "Facts": {game.key: object_schema(game.facts, game) for game in games},
        "Options": {game.key: object_schema(game.options, game) for game in games},
        # Table sizes depend on the game, and `points` allows the most.
        "FormatOptions": {
            key: object_schema(each.options(GAMES["points"])) for key, each in FORMATS.items()
        },
        "ScoreRequest": {game.key: _score_request(game) for game in games},
        "RefereeRequest": {key: _referee_request(GAMES[key]) for key in REFEREED},
    }
    made = {"Points": object_schema(POINTS_FIELDS), "FixtureRules": object_schema(FIXTURE_FIELDS)}
    for family, members in families.items():
        made[family] = {"anyOf": [ref(f"{family}.{key}") for key in members]}
        made |= {f"{family}.{key}": schema for key, schema in members.items()}
    return made


def object_schema(declarations: Iterable[fields.Field], game: Game | None = None) -> Json:
    declarations = list(declarations)
    properties = {field.name: _field_schema(field, game) for field in declarations}
    return _closed(properties, [field.name for field in declarations if field.required])


def _closed(properties: Mapping[str, Json], required: list[str]) -> Json:
    return {
        "type": "object",
        "properties": dict(properties),
        "required": required,
        "additionalProperties": False,
    }


def _field_schema(field: fields.Field, game: Game | None) -> Json:
    schema = _value_schema(field, game.table_sizes if game else range(2, 13))
    if field.nullable:
        schema = {"anyOf": [schema, {"type": "null"}]}
    return schema | {"description": ". ".join(map(str, filter(None, (field.label, field.help))))}


def _value_schema(field: fields.Field, sides: range) -> Json:
    match field:
        case fields.Named():
            return {"type": "integer", "enum": list(field.names)}
        case fields.Whole():
            return {"type": "integer", "minimum": field.least, "maximum": field.most}
        case fields.Flag():
            return {"type": "boolean"}
        case fields.Choice():
            return {"type": "string", "enum": list(field.choices)}
        case fields.Side():
            return {"type": "integer", "minimum": 0, "maximum": sides[-1] - 1}
        case fields.PerSide():
            kinds = ["integer", "null"] if field.gaps else "integer"
            number = {"type": kinds, "minimum": field.least, "maximum": field.most}
            return list_of(number, minItems=sides[0], maxItems=sides[-1])
        case Share():
            return {"type": "number", "minimum": 0, "maximum": 1}
        case Amount():
            return {"type": "number"}
        case Boards():
            players = {"type": "integer", "minimum": 1, "maximum": LARGEST_BOARD}
            return list_of(players, minItems=1, maxItems=MOST_BOARDS)
        case PlacePoints():
            return {"type": "object", "additionalProperties": list_of({"type": "number"})}
    return {}


def _rules(game: Game) -> dict[str, Json]:
    return {
        "game": {"const": game.key},
        "preset": {"enum": [*game.presets, None]},
        "options": {"anyOf": [ref(f"Options.{game.key}"), {"type": "null"}]},
    }


def _score_request(game: Game) -> Json:
    match = {
        "sides": {"type": "integer", "enum": list(game.table_sizes)},
        "deals": list_of(ref(f"Facts.{game.key}"), maxItems=MOST_DEALS),
    }
    ending = {CLOSED.name: _field_schema(CLOSED, game)}
    return _closed(_rules(game) | match | ending, ["game", *match])


def _referee_request(game: Game) -> Json:
    record = object_schema(TWO_HANDED_FIELDS if game.key in TWO_HANDED else SNAPSZER_FIELDS, game)
    cards = list_of({"type": "string", "enum": sorted(game.cards)})
    lists = {"hands": list_of(cards), "stock": cards, "moves": list_of({"type": "string"})}
    properties = {name: each | lists.get(name, {}) for name, each in record["properties"].items()}
    return _closed(_rules(game) | properties, ["game", *record["required"]])
