"""Every format Kibitz knows, in the order it offers them."""

from games.fields import Choice
from games.messages import term
from scoring.formats.base import Format
from scoring.formats.double_knockout import DoubleKnockout
from scoring.formats.drive import Drive
from scoring.formats.free import Free
from scoring.formats.keizer import Keizer
from scoring.formats.knockout import Knockout
from scoring.formats.ladder import Ladder
from scoring.formats.lives import Lives
from scoring.formats.rotation import Rotation
from scoring.formats.round_robin import RoundRobin
from scoring.formats.swiss import Swiss

FORMATS: dict[str, Format] = {
    each.key: each
    for each in (
        Free(),
        Rotation(),
        RoundRobin(),
        Swiss(),
        Drive(),
        Knockout(),
        DoubleKnockout(),
        Lives(),
        Keizer(),
        Ladder(),
    )
}
# Where imported results go, what a further stage or a cup is unless the director chooses,
# and what a league's division is.
FOR_IMPORTS, FOR_PLAY_OFFS, FOR_DIVISIONS = Free.key, Knockout.key, RoundRobin.key
# What the set-up suggests for each occasion, the usual one first. It offers the others too.
FOR_NIGHTS = (Free.key, Rotation.key, Drive.key)
FOR_TOURNAMENTS = (Swiss.key, Knockout.key, RoundRobin.key, DoubleKnockout.key, Lives.key)
FOR_LADDERS = (Ladder.key, Keizer.key)
FOR_LEAGUES = (RoundRobin.key, Keizer.key)


def without_draw() -> list[str]:
    """The keys of free play, for queries. A ladder has no draw either, but is not among them."""
    return [key for key, each in FORMATS.items() if each.is_free_play]


def find_format(key: object) -> Format:
    names = {known: each.name for known, each in FORMATS.items()}
    Choice("format", term("Format"), names).check(key, 0)
    return FORMATS[str(key)]
