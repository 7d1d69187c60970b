"""Every route of the project, found by itself and filled in with real ids."""

import re
from dataclasses import dataclass
from itertools import product

from django.urls import URLResolver, get_resolver

PARAMETER = re.compile(r"<(\w+):(\w+)>|\(\?P<(\w+)>[^)]*\)")


@dataclass(frozen=True)
class Route:
    pattern: str
    name: str
    view: object

    @property
    def is_api(self):
        return self.pattern.startswith("api/")

    @property
    def parameters(self):
        return [found[1] or found[2] for found in PARAMETER.findall(self.pattern)]

    def least_role(self, method):
        """As the view declares it: to the admin's decorators, or to the API's schema."""
        handler = getattr(getattr(self.view, "view_class", None), method, None)
        return getattr(handler or self.view, "least_role", None)

    def is_for_players(self, method):
        handler = getattr(getattr(self.view, "view_class", None), method, None)
        return getattr(handler, "for_players", False)

    def addresses(self, values):
        """`values(route, converter, name)` lists what to try for one parameter."""
        choices = [
            values(self, kind, name or other)
            for kind, name, other in PARAMETER.findall(self.pattern)
        ]
        for chosen in product(*choices):
            filling = iter(chosen)
            path = PARAMETER.sub(lambda _, filling=filling: str(next(filling)), self.pattern)
            yield "/" + re.sub(r"[$^]", "", path)


def all_routes(patterns=None, prefix="", namespace=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from all_routes(each.url_patterns, pattern, each.namespace or namespace)
        else:
            yield Route(pattern, f"{namespace}:{each.name}", each.callback)
