"""Short numbers to write on the lots in a bag. An entry keeps its number for good."""

from collections.abc import Mapping
from itertools import pairwise

from django.db.models import QuerySet

from leagues.models import Entry, SitOut


def start_numbers(event_id: int) -> dict[int, int]:
    """By entry id, in order of entry."""
    numbers, number = {}, 0
    for pk, kept in Entry.objects.filter(event=event_id).values_list("pk", "start_number"):
        numbers[pk] = number = max(kept or 0, number + 1)
    return numbers


def numbers_after_gaps(going: Mapping[int, int]) -> dict[int, int]:
    """What to store for those who follow the entries that are `going`, which maps to events."""
    kept = {}
    for event_id in set(going.values()):
        numbers = start_numbers(event_id)
        for before, entry in pairwise(numbers):
            if before in going and entry not in going:
                kept[entry] = numbers[entry]
    return kept


def delete_entries(entries: QuerySet[Entry]) -> None:
    """The one way to delete entries, since it leaves a gap where their numbers were."""
    for entry, number in numbers_after_gaps(dict(entries.values_list("pk", "event"))).items():
        Entry.objects.filter(pk=entry).update(start_number=number)
    SitOut.objects.filter(entry__in=entries, kind=SitOut.Kind.ABSENT).delete()
    entries.delete()
