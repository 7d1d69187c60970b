"""What a director can set out to run. An occasion shapes the set-up page, and is not stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy as _

from leagues.models import Event
from scoring.formats import registry


@dataclass(frozen=True)
class Occasion:
    key: str
    title: object
    # The formats in view, the usual one first.
    formats: tuple[str, ...]
    # The event's details in view.
    asks: tuple[str, ...] = ()
    initial: Mapping[str, object] = field(default_factory=dict)


NIGHT = Occasion("night", _("Set up a night"), registry.FOR_NIGHTS, (), {"name": _("Club night")})
TOURNAMENT = Occasion(
    "tournament",
    _("Set up a tournament"),
    registry.FOR_TOURNAMENTS,
    ("start_time", "venue", "sign_up"),
)
LADDER = Occasion(
    "ladder",
    _("Set up a ladder"),
    registry.FOR_LADDERS,
    ("self_report",),
    {"name": _("Club ladder"), "self_report": Event.SelfReport.CONFIRM},
)
# A league of teams has a page of its own.
LEAGUE = Occasion(
    "league", _("Set up a league without teams"), registry.FOR_LEAGUES, ("self_report",)
)
OCCASIONS = {each.key: each for each in (NIGHT, TOURNAMENT, LADDER, LEAGUE)}


def occasion_for(wish: str | None, like: Event | None) -> Occasion:
    """The one asked for, or that of the event being copied, or else one with every format."""
    if wish in OCCASIONS:
        return OCCASIONS[wish]
    played = like.stages.get(number=1).format if like else None
    anything = Occasion("", _("Set up an event"), tuple(registry.FORMATS))
    return next((each for each in OCCASIONS.values() if played in each.formats), anything)
