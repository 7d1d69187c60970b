"""From the one colour a club picks to the variables of frame.css, all of them legible.

The hue stays, and the lightness moves as far as contrast needs. That is done in Oklab, where
a darker blue is still blue.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from coloraide import Color

USUAL = "#1d5b43"
WHITE = "#ffffff"
# Of the grounds in frame.css, those that come closest to the text on them.
DARKEST_LIGHT_GROUND = "#fbe7e4"
LIGHTEST_DARK_GROUND = "#41381c"
# WCAG AA asks for 4.5. The rest is for a button, which brightens under the pointer.
CONTRAST = 5.6


@dataclass(frozen=True)
class Palette:
    """Text on `band` is white."""

    accent: str
    on_accent: str
    accent_wash: str
    band: str

    @property
    def variables(self) -> dict[str, str]:
        return {f"--{name.replace('_', '-')}": value for name, value in vars(self).items()}


@dataclass(frozen=True)
class Palettes:
    light: Palette
    dark: Palette


@lru_cache(maxsize=256)
def palettes(colour: str) -> Palettes:
    """`colour` is like "#8a1c2b", or empty for Kibitz's own green."""
    if not re.fullmatch("(#[0-9a-fA-F]{6})?", colour):
        raise ValueError(f"{colour!r} is not a colour like #1d5b43.")
    lightness, chroma, hue = Color(colour or USUAL).convert("oklch").coords(nans=False)

    def shade(level: float, most_chroma: float) -> str:
        """Greyer where a screen cannot show it, since clipping would change the hue."""
        mixed = Color("oklch", [level, min(chroma, most_chroma), hue]).convert("srgb")
        return mixed.to_string(hex=True, fit="raytrace")

    def legible(level: float, most_chroma: float, step: float, *grounds: str) -> str:
        while True:
            found = shade(level, most_chroma)
            if all(Color(found).contrast(ground) >= CONTRAST for ground in grounds):
                return found
            level += step

    wash, dark_wash = shade(0.945, 0.025), shade(0.32, 0.04)
    deep = legible(lightness, chroma, -0.01, DARKEST_LIGHT_GROUND, wash)
    pale = legible(max(lightness, 0.78), 0.11, 0.01, LIGHTEST_DARK_GROUND, dark_wash)
    return Palettes(
        Palette(deep, WHITE, wash, deep),
        Palette(pale, shade(0.22, 0.03), dark_wash, shade(0.33, 0.07)),
    )
