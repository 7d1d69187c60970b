"""For lists of entries that searching.js filters. Only staff pages have them."""

from collections.abc import Mapping

from django import template

from leagues.core.entry_people import Person, entry_people
from leagues.models import Event

register = template.Library()


@register.simple_tag
def people_by_entry(event: Event) -> dict[int, list[Person]]:
    return entry_people(event, public=False)


@register.filter
def of_entry(people: Mapping[int, list[Person]], entry: int) -> str:
    """The value of a row's `data-people`."""
    return "\n".join(person.name for person in people.get(entry, ()) if person.is_named)
