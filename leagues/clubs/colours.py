"""From the one colour a club picks to the variables of frame.css, all of them legible.

The hue stays, and the lightness moves as far as contrast needs. That is done in Oklab, where
a darker blue is still blue.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

USUAL = "#1d5b43"
WHITE = "#ffffff"
# Of the grounds in frame.css, those that come closest to the text on them.
DARKEST_LIGHT_GROUND = "#fbe7e4"
LIGHTEST_DARK_GROUND = "#41381c"
# WCAG AA asks for 4.5. The rest is for a button, which brightens under the pointer.
CONTRAST = 5.6

Triple = tuple[float, float, float]
Matrix = tuple[Triple, Triple, Triple]

RGB_TO_CONES: Matrix = (
    (0.4122214708, 0.5363325363, 0.0514459929),
    (0.2119034982, 0.6806995451, 0.1073969566),
    (0.0883024619, 0.2817188376, 0.6299787005),
)
CONES_TO_LAB: Matrix = (
    (0.2104542553, 0.7936177850, -0.0040720468),
    (1.9779984951, -2.4285922050, 0.4505937099),
    (0.0259040371, 0.7827717662, -0.8086757660),
)
LAB_TO_CONES: Matrix = (
    (1, 0.3963377774, 0.2158037573),
    (1, -0.1055613458, -0.0638541728),
    (1, -0.0894841775, -1.2914855480),
)
CONES_TO_RGB: Matrix = (
    (4.0767416621, -3.3077115913, 0.2309699292),
    (-1.2684380046, 2.6097574011, -0.3413193965),
    (-0.0041960863, -0.7034186147, 1.7076147010),
)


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


@dataclass(frozen=True)
class Oklab:
    """`tint` has the hue as its angle, and the chroma as its length."""

    lightness: float
    tint: complex

    @classmethod
    def of(cls, colour: str) -> "Oklab":
        cones = _times(RGB_TO_CONES, _linear(colour))
        lightness, a, b = _times(CONES_TO_LAB, [each ** (1 / 3) for each in cones])
        return cls(lightness, complex(a, b))

    def at(self, lightness: float, most_chroma: float = 1) -> "Oklab":
        return Oklab(lightness, self.tint * most_chroma / max(most_chroma, abs(self.tint)))

    @property
    def hex(self) -> str:
        """Greyer where a screen cannot show it, since clipping would change the hue."""
        shade = self
        while abs(shade.tint) > 1e-4 and not all(-1e-4 < each < 1.0001 for each in shade.linear):
            shade = replace(shade, tint=shade.tint * 0.98)
        return "#" + "".join(f"{_encoded(each):02x}" for each in shade.linear)

    @property
    def linear(self) -> list[float]:
        cones = _times(LAB_TO_CONES, [self.lightness, self.tint.real, self.tint.imag])
        return _times(CONES_TO_RGB, [each**3 for each in cones])


@lru_cache(maxsize=256)
def palettes(colour: str) -> Palettes:
    """`colour` is like "#8a1c2b", or empty for Kibitz's own green."""
    picked = Oklab.of(colour or USUAL)
    wash, dark_wash = picked.at(0.945, 0.025).hex, picked.at(0.32, 0.04).hex
    deep = _legible(picked, -0.005, DARKEST_LIGHT_GROUND, wash)
    pale = _legible(
        picked.at(max(picked.lightness, 0.78), 0.11), 0.005, LIGHTEST_DARK_GROUND, dark_wash
    )
    return Palettes(
        Palette(deep, WHITE, wash, deep),
        Palette(pale, picked.at(0.22, 0.03).hex, dark_wash, picked.at(0.33, 0.07).hex),
    )


def contrast(one: str, other: str) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted(
        0.2126 * red + 0.7152 * green + 0.0722 * blue
        for red, green, blue in (_linear(one), _linear(other))
    )
    return (lighter + 0.05) / (darker + 0.05)


def _legible(shade: Oklab, step: float, *grounds: str) -> str:
    while True:
        colour = shade.hex
        if all(contrast(colour, ground) >= CONTRAST for ground in grounds):
            return colour
        shade = shade.at(shade.lightness + step)


def _linear(colour: str) -> list[float]:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        raise ValueError(f"{colour!r} is not a colour like #1d5b43.")
    shares = [each / 255 for each in bytes.fromhex(colour[1:])]
    return [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares]


def _encoded(linear: float) -> int:
    share = min(max(linear, 0), 1)
    return round(
        255 * (12.92 * share if share <= 0.0031308 else 1.055 * share ** (1 / 2.4) - 0.055)
    )


def _times(matrix: Matrix, vector: list[float]) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]
