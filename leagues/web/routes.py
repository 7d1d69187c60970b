"""The beginnings of page addresses, and joining the features' lists of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import IntConverter

CLUB = "admin/clubs/<slug:club>/"
EVENT = "admin/events/<id:event>/"
# A club's own pages begin with "~", which no event's short name can.
PUBLIC_CLUB = "c/<slug:club>/"
PUBLIC_EVENT = "c/<slug:club>/<slug:event>/"
PERSONAL = "me/<slug:club>/"


class IdConverter(IntConverter):
    """A number that fits the database's columns, so a longer one is simply not found."""

    regex = "[0-9]{1,18}"


register_converter(IdConverter, "id")


def by_namespace(features: Iterable[Mapping[str, Sequence[URLPattern]]]) -> list[URLResolver]:
    """Several features add to one namespace, such as `public`, which Django includes only once."""
    joined: dict[str, list[URLPattern]] = defaultdict(list)
    for routes in features:
        for namespace, patterns in routes.items():
            joined[namespace] += patterns
    return [path("", include((patterns, namespace))) for namespace, patterns in joined.items()]
