"""Short numbers to write on the lots in a bag. An entry keeps its number for good."""

from itertools import pairwise

from django.db.models import QuerySet

from leagues.models import Entry, SitOut


def start_numbers(event_id: int) -> dict[int, int]:
    """By entry id, in order of entry."""
    numbers, number = {}, 0
    for pk, kept in Entry.objects.filter(event=event_id).values_list("pk", "start_number"):
        numbers[pk] = number = max(kept or 0, number + 1)
    return numbers


def delete_entries(entries: QuerySet[Entry]) -> None:
    """The one way to delete entries, since it leaves a gap where their numbers were."""
    events = dict(entries.values_list("pk", "event"))
    for event_id in set(events.values()):
        numbers = start_numbers(event_id)
        for before, entry in pairwise(numbers):
            if before in events and entry not in events:
                Entry.objects.filter(pk=entry).update(start_number=numbers[entry])
    SitOut.objects.filter(entry__in=entries, kind=SitOut.Kind.ABSENT).delete()
    entries.delete()
