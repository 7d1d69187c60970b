"""Programs written against release 1.0 keep working: the schema may only grow."""

import gzip
import json
import re
from pathlib import Path

import pytest

from leagues.api.reference import openapi_schema

RELEASED = gzip.decompress(Path(__file__).with_name("openapi-1.0.json.gz").read_bytes())
# `x-least-role` says who may call, and is compared instead of `security`.
FREE = {"description", "summary", "title", "x-spec-enum-id", "security"}
LIMITS = {"minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern", "enum"}


def components_under(schema, key):
    """The names of those that operations reach through `requestBody` or `responses`."""
    found = set()
    waiting = [each.get(key) for methods in schema["paths"].values() for each in methods.values()]
    while waiting:
        names = set(re.findall(r'#/components/schemas/([^"]+)', json.dumps(waiting))) - found
        found |= names
        waiting = [schema["components"]["schemas"][name] for name in names]
    return found


def losses(old, new):
    sent, received = components_under(old, "requestBody"), components_under(old, "responses")
    parts = old["components"]["schemas"], new["components"]["schemas"]
    use = {"is_sent": True, "is_received": True, "parts": parts}
    yield from lost(old["paths"], new["paths"], "paths", **use)
    for name, before in old["components"]["schemas"].items():
        after = new["components"]["schemas"].get(name)
        use |= {"is_sent": name in sent, "is_received": name in received}
        yield from lost(before, after, name, **use)


def lost(old, new, at, **use):
    if at.endswith("/requestBody"):
        use |= {"is_received": False}
    if not use["is_received"] and isinstance(new, dict) and "anyOf" in new.keys() - old.keys():
        # A request may come to take a second shape.
        yield from lost([old], new["anyOf"], at, **use)
    elif isinstance(old, dict) and isinstance(new, dict):
        yield from lost_keys(old, new, at, **use)
    elif isinstance(old, list) and isinstance(new, list):
        for each in old:
            if all(any(lost(each, other, at, **use)) for other in new):
                yield f"{at}: {each} is gone or changed"
        if at.endswith("/parameters") and len(required(new)) > len(required(old)):
            yield f"{at}: more are required"
    elif old != new and new and at.endswith("/$ref"):
        # An operation may move to a component of its own, if that keeps all of the old one.
        before, after = use["parts"]
        way = {"is_sent": "/requestBody/" in at, "is_received": "/responses/" in at}
        use |= way if at.startswith("paths") else {}
        yield from lost(before[Path(old).name], after[Path(new).name], at + "/", **use)
    elif old != new and not (at.endswith("/maxItems") and not use["is_received"] and new > old):
        yield f"{at}: {old} became {new}"


def required(parameters):
    return [each for each in parameters if each.get("required")]


def lost_keys(old, new, at, **use):
    compared = old.keys()
    if not at.endswith("/properties"):  # There, keys are the names of fields.
        before, after = required_names(old), required_names(new)
        if use["is_sent"] and (stricter := (after - before) | (LIMITS & (new.keys() - old.keys()))):
            yield f"{at}: newly demands {stricter}"
        if use["is_received"] and before - after:
            yield f"{at}: no longer promises {before - after}"
        compared -= FREE | {"required"}
    for key in compared:
        yield from lost(old[key], new.get(key), f"{at}/{key}", **use)


def required_names(schema):
    names = schema.get("required") or []
    return {"itself"} if names is True else set(names)


def test_the_schema_has_lost_nothing():
    assert list(losses(json.loads(RELEASED), json.loads(openapi_schema()))) == []


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("paths /api/v1/clubs/", None),
        ("paths /api/v1/clubs/ get operationId", "list"),
        ("paths /api/v1/clubs/ get parameters", []),
        ("paths /api/v1/clubs/ get tags", ["other"]),
        ("components schemas Card", None),
        ("components schemas ClubDetails properties description", None),
        ("components schemas ClubDetails required", ["slug"]),
        ("components schemas NewClub required", ["slug", "name", "language"]),
        ("components schemas NewClub properties language enum", ["en"]),
        ("components schemas NewClub properties name maxLength", 5),
        ("components schemas NewClub properties name minLength", 5),
        ("components schemas NewClub properties name type", "integer"),
    ],
)
def test_each_kind_of_loss_is_noticed(path, value):
    changed = part = json.loads(RELEASED)
    *way, last = path.split()
    for key in way:
        part = part[key]
    if value is None:
        del part[last]
    else:
        part[last] = value
    assert len(list(losses(json.loads(RELEASED), changed))) >= 1
