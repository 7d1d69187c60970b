"""Writing a club file: one record a line, so that two files can be compared."""

import base64
import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, time
from typing import IO, Any

from django.db.models import Model

from leagues.core.versions import consistent_read
from leagues.models import Club, Emblem
from leagues.transfer.services.club_file.layout import (
    CLUB_DETAILS,
    FORMAT,
    SECTIONS,
    VERSION,
    Section,
    renumber_inside,
)

Numbers = dict[type[Model], dict[int, int]]


def write_club(club: Club, file: IO[bytes]) -> None:
    """Records are numbered from 1 in each section, in their stored order, which breaks ties."""
    numbers: Numbers = defaultdict(dict)
    with consistent_read():
        details = Club.objects.filter(pk=club.pk).values(*CLUB_DETAILS).get()
        if emblem := Emblem.objects.filter(club=club).first():
            details["emblem"] = base64.b64encode(emblem.picture).decode()
        file.write(_json({"format": FORMAT, "version": VERSION, "club": details})[:-1])
        for section in SECTIONS:
            file.write(f',\n"{section.name}": ['.encode())
            for record in _records(club, section, numbers):
                file.write((b",\n" if record["id"] > 1 else b"\n") + _json(record))
            file.write(b"]")
    file.write(b"}\n")


def _records(club: Club, section: Section, numbers: Numbers) -> Iterator[dict[str, Any]]:
    rows = section.model._default_manager.filter(**{section.to_club: club}).order_by("pk")
    columns = [field.name for field in section.fields if not field.many_to_many]
    links: dict[str, Any] = {f.name: f.related_model for f in section.fields if f.is_relation}
    for number, row in enumerate(rows.values("pk", *columns).iterator(), 1):
        pk = row.pop("pk")
        for name, model in links.items():
            if name in row:
                row[name] = row[name] and numbers[model][row[name]]
            else:
                linked = rows.filter(pk=pk).values_list(name, flat=True)
                row[name] = sorted(numbers[model][each] for each in linked if each)
        renumber_inside(section.model, row, lambda model, key: numbers[model].get(key))
        numbers[section.model][pk] = number
        yield {"id": number} | row


def _json(value: object) -> bytes:
    def plain(other: object) -> str:
        return other.isoformat() if isinstance(other, date | time) else str(other)

    return json.dumps(value, ensure_ascii=False, default=plain).encode()
