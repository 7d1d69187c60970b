"""A menu for `web/menu.html`: one row of what is needed now, and the rest under "More"."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from django.template.context import Context
from django.urls import reverse
from django.utils.translation import gettext as _

# The room beside "More" on a phone of 390 px, and that around each label, in letters.
PHONE_ROW, GAP = 33, 1.5


@dataclass
class Link:
    label: str
    route: str
    args: Sequence[object]
    # False keeps it under "More" on any screen.
    is_needed: bool = True

    @property
    def address(self) -> str:
        return reverse(self.route, args=self.args)


def menu(
    context: Context,
    label: str,
    links: Sequence[Link],
    first: Sequence[str] = (),
    room: int = PHONE_ROW,
) -> dict[str, Any]:
    """A phone's row is filled with the routes in `first`, and then with the other needed links.

    Whichever they are, they keep their order, so that tabs do not trade places during an event.
    """
    path, current = context["request"].path, context.get("current_tab")
    needed = [link for link in links if link.is_needed]
    urgency = [*first, *(link.route for link in links)]
    by_urgency = sorted(needed, key=lambda link: urgency.index(link.route))
    widths = accumulate(len(link.label) + GAP for link in by_urgency)
    in_row = [link for link, width in zip(by_urgency, widths, strict=True) if width <= room]
    marked = [(link, link.address == path or link.route == current) for link in links]
    return {
        "label": label,
        "links": marked,
        "in_row": in_row,
        "all_needed": needed == links,
        "more": _("More") if in_row else _("Menu"),
    }
