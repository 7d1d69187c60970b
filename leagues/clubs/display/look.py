"""A club's stylesheet and emblem, under addresses that change whenever they do."""

from dataclasses import dataclass
from functools import cache, lru_cache

from django.template.loader import render_to_string
from django.urls import reverse

from leagues.clubs.colours import Palette, Palettes, palettes
from leagues.core.publishing import digest
from leagues.models import Club


@dataclass(frozen=True)
class Look:
    club: Club

    @property
    def palettes(self) -> Palettes:
        return palettes(self.club.colour)

    @property
    def stylesheet_version(self) -> str:
        return _version(stylesheet(self.club.colour))

    @property
    def emblem_version(self) -> str:
        """Empty for a club without an emblem."""
        mark = self.club.suit_mark
        return self.club.emblem_digest or (mark and _version(mark_on_a_tile(mark)))

    @property
    def stylesheet_address(self) -> str | None:
        return self._address("public:look", self.stylesheet_version) if self.club.colour else None

    @property
    def emblem_address(self) -> str | None:
        version = self.emblem_version
        return self._address("public:emblem", version) if version else None

    def _address(self, route: str, version: str) -> str:
        return f"{reverse(route, args=[self.club.slug])}?v={version}"


def stylesheet(colour: str) -> str:
    """Paper takes the light colours, as in frame.css."""
    both = palettes(colour)
    dark = f"@media screen and (prefers-color-scheme: dark) {{ {_rule(both.dark)} }}"
    return f"{_rule(both.light)}\n{dark}\n"


def _rule(palette: Palette) -> str:
    variables = " ".join(f"{name}: {value};" for name, value in palette.variables.items())
    return f":root {{ {variables} }}"


@cache
def mark_on_a_tile(mark: str) -> str:
    return render_to_string("clubs/public/emblem.svg", {"mark": f"suits/{mark}.svg"})


@lru_cache(maxsize=256)
def _version(text: str) -> str:
    return digest(text)[:12]
