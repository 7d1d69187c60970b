"""Hand-made deal forms. A game without one gets a form made from its declaration alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.messages import Message, term


@dataclass(frozen=True)
class Layout:
    """`nobody` words the empty answer to a question about sides; `None` does not offer it.

    `unasked` lists, by ending, the facts that are left out; desk.css hides their inputs.
    """

    template: str = "scorecards/desk/deals/declared.html"
    preselected: Mapping[str, Any] = field(default_factory=dict)
    nobody: Mapping[str, Message | None] = field(default_factory=dict)
    unasked: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


BAND = ("band", "points")
ALONE = term("Alone")


def _two_handed(**unasked: tuple[str, ...]) -> Layout:
    return Layout(
        "scorecards/desk/deals/schnapsen.html",
        {"ending": "claim"},
        {"by": None},
        {"revoke": BAND, **unasked},
    )


LAYOUTS = {
    "schnapsen": _two_handed(played_out=BAND),
    "sixty_six": _two_handed(draw=("by", *BAND)),
    "snapszer": Layout(
        "scorecards/desk/deals/snapszer.html",
        {"ending": "claim"},
        {"caller": None, "partner": ALONE, "sitting_out": None},
        {
            "snapszer": BAND,
            "early_claim": ("won",),
            "thrown_in": ("won", *BAND),
            "redeal": ("partner", "won", "kontra", "called_card", *BAND),
        },
    ),
    "snerts": Layout("scorecards/desk/deals/snerts.html", nobody={"caller": term("Nobody: stuck")}),
    "briscola_chiamata": Layout(nobody={"partner": ALONE}),
}


def layout_of(game_key: str) -> Layout:
    return LAYOUTS.get(game_key, Layout())


def nobody_label(game_key: str, fact: str) -> Message | None:
    return layout_of(game_key).nobody.get(fact, term("Nobody"))
