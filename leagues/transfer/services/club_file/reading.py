"""Reading a club file into a new club, all or nothing."""

import base64
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.db.models import Field, JSONField, Model, Q

from games.errors import Refusal
from games.messages import Message, say
from leagues.clubs import services as clubs
from leagues.core.actors import Actor
from leagues.core.publishing import versioned_models
from leagues.core.versions import outdate
from leagues.models import Club, Event, Player
from leagues.models.clubs import new_digest_key
from leagues.transfer.services.club_file import checking
from leagues.transfer.services.club_file.layout import (
    CLUB_DETAILS,
    FORMAT,
    SECTIONS,
    VERSION,
    Section,
    convert_older,
    renumber_inside,
)
from leagues.transfer.spreadsheets.limits import MEGABYTE

MOST_BYTES = 200 * MEGABYTE
INSERTED_AT_ONCE = 2000

SHAPE_ERRORS = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    AssertionError,
    DataError,
)

Record = dict[str, Any]


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        message = say(
            "file_too_large", "A club file has at most %(most)s MB.", most=MOST_BYTES // MEGABYTE
        )
        raise Refusal(message, "file")


def read_club(data: bytes, actor: Actor, slug: str | None = None) -> Club:
    """`slug` gives the club another short name. Whoever imports a club becomes its owner."""
    content = _parse(data)
    with _blaming("club emblem"):
        picture = base64.b64decode(content["club"].pop("emblem", ""), validate=True)
    club = Club(**content["club"])
    club.slug = slug or club.slug
    # The event that each record belongs to, by model and number.
    events: dict[type[Model], dict[int, int | None]] = defaultdict(dict)
    for section in SECTIONS:
        _clean_section(section, content.setdefault(section.name, []), events)
    with transaction.atomic():
        clubs.save_club(club, actor)
        if picture:
            with _blaming("club emblem"):
                clubs.save_look(club, actor, {}, picture)
        ids: dict[type[Model], dict[int, int]] = defaultdict(dict)
        for section in SECTIONS:
            with _blaming(section.name):
                _insert(club, section, content.pop(section.name), ids)
        for name, check in checking.checks(club):
            with _blaming(name):
                check()
        for model in versioned_models():
            outdate(model._default_manager.filter(Q(club=club)))
    return club


def _parse(data: bytes) -> dict[str, Any]:
    check_size(len(data))
    try:
        content = json.loads(data, parse_constant=int)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        message = say("not_a_club_file", "This is not a Kibitz club file, or it is cut short.")
        raise Refusal(message, "file")
    if type(content.get("version")) is not int:
        raise _faulty("version", say("wrong_shape", "A value is of the wrong kind."))
    if content["version"] not in range(1, VERSION + 1):
        message = say(
            "newer_club_file",
            "This club file has version %(version)s. Upgrade Kibitz to read it.",
            version=str(content.get("version"))[:20],
        )
        raise Refusal(message, "file")
    with _blaming("club"):
        _refuse_unknown(content, {"format", "version", "club", *(s.name for s in SECTIONS)})
        _refuse_unknown(content.setdefault("club", {}), {*CLUB_DETAILS, "emblem"})
        if not all(isinstance(value, str) for value in content["club"].values()):
            raise TypeError
        if not re.fullmatch(
            "[0-9a-f]{32}", content["club"].setdefault("digest_key", new_digest_key())
        ):
            raise ValueError
        convert_older(content)
    return content


def _refuse_unknown(record: Record, known: set[str]) -> None:
    """Dropping what a later Kibitz wrote could change the figures."""
    if unknown := record.keys() - known:
        name = min(unknown)[:40]
        raise Refusal(say("unknown_field", "This version of Kibitz has no “%(name)s”.", name=name))


def _faulty(place: str, why: Message | str) -> Refusal:
    message = say(
        "bad_club_file", "The club file is faulty at %(place)s: %(why)s", place=place, why=why
    )
    return Refusal(message, "file")


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    """A file can hold any JSON where a list or a number belongs, with errors to match."""
    try:
        yield
    except Refusal as refusal:
        raise _faulty(place, refusal.message) from refusal
    except ValidationError as error:
        raise _faulty(place, error.messages[0]) from error
    except IntegrityError as error:
        raise _faulty(place, say("duplicate", "Two records take the same place.")) from error
    except SHAPE_ERRORS as error:
        raise _faulty(place, say("wrong_shape", "A value is of the wrong kind.")) from error


def _clean_section(
    section: Section, records: list[Record], events: dict[type[Model], dict[int, int | None]]
) -> None:
    fields = section.fields
    known = {"id", *(field.name for field in fields)}
    own = events[section.model]
    with _blaming(section.name):
        records.sort(key=lambda record: int(record["id"]))
    for record in records:
        with _blaming(f"{section.name} {record['id']}"):
            _refuse_unknown(record, known)
            if record["id"] in own:
                raise IntegrityError
            belongs_to = {_clean_field(field, record, events) for field in fields} - {None}
            if len(belongs_to) > 1:
                raise Refusal(say("mixed_events", "It joins records of different events."))
            own[record["id"]] = (
                record["id"] if section.model is Event else next(iter(belongs_to), None)
            )


def _clean_field(
    field: "Field[Any, Any]", record: Record, events: dict[type[Model], dict[int, int | None]]
) -> int | None:
    """Check and convert one value. For a link, give the event that it leads to.

    A field that is missing takes its default, so files from earlier releases stay readable.
    """
    name = field.name
    if field.many_to_many:
        record.setdefault(name, [])
    value: Any = record.setdefault(name, field.get_default())
    if value is None and field.null:
        return None
    if field.is_relation:
        model: Any = field.related_model
        if any(pk not in events[model] for pk in (value if field.many_to_many else [value])):
            raise Refusal(say("dangling", "Its “%(name)s” is not in the file.", name=name))
        return None if field.many_to_many else events[model][value]
    if value is None or (isinstance(value, list | dict) and not isinstance(field, JSONField)):
        raise Refusal(say("missing_value", "Its “%(name)s” has no proper value.", name=name))
    if not isinstance(field, JSONField):
        if not (record.get("forgotten") is True and value == ""):
            record[name] = field.clean(value, None)
        if isinstance(record[name], datetime) and record[name].tzinfo is None:
            raise Refusal(say("no_zone", "Its “%(name)s” has no time zone.", name=name))
    elif field.has_default() and not isinstance(value, type(field.get_default())):
        raise TypeError
    return None


def _batches(records: list[Record], own_links: list[str]) -> Iterator[list[Record]]:
    """A record that links to one of its own section has to wait until that one has an id."""
    batch: list[Record] = []
    for record in records:
        waits = batch and any((record[name] or 0) >= batch[0]["id"] for name in own_links)
        if waits or len(batch) == INSERTED_AT_ONCE:
            yield batch
            batch = []
        batch.append(record)
    yield batch


def _insert(
    club: Club, section: Section, records: list[Record], ids: dict[type[Model], dict[int, int]]
) -> None:
    model = section.model
    links: list[Any] = [field for field in section.fields if field.is_relation]
    for batch in _batches(records, [link.name for link in links if link.related_model is model]):
        rows, numbers, sets = [], [], []
        for record in batch:
            numbers.append(record.pop("id"))
            renumber_inside(model, record, lambda model, number: ids[model].get(number))
            many = {}
            for link in links:
                new, value = ids[link.related_model], record.pop(link.name)
                if link.many_to_many:
                    many[link.name] = [new[number] for number in value]
                else:
                    record[link.attname] = None if value is None else new[value]
            row = model(**record, **({"club": club} if section.is_owned_by_club else {}))
            if isinstance(row, Player):
                row.make_keys()
            rows.append(row)
            sets.append(many)
        model._default_manager.bulk_create(rows)
        for row, number, many in zip(rows, numbers, sets, strict=True):
            ids[model][number] = row.pk
            for name, members in many.items():
                getattr(row, name).add(*members)
