import cmath
import re
from itertools import product
from pathlib import Path

import pytest
from coloraide import Color
from django.contrib.staticfiles import finders
from hypothesis import example, given
from hypothesis import strategies as st

from leagues.clubs.colours import palettes

AA = 4.5
colours = st.integers(0, 0xFFFFFF).map("#{:06x}".format)


def frame():
    """The light and the dark variables, so that a new paper colour is tested too."""
    text = Path(finders.find("kibitz/frame.css")).read_text("utf-8")
    blocks = re.findall(r":root \{(.*?)\}", text, re.DOTALL)[:2]
    found = [dict(re.findall(r"--([a-z-]+): #([0-9a-f]+);", block)) for block in blocks]
    return [
        {name: "#" + (re.sub("(.)", r"\1\1", h) if len(h) == 3 else h) for name, h in each.items()}
        for each in found
    ]


def brightened(colour):
    return "#" + bytes(min(255, round(each * 1.12)) for each in bytes.fromhex(colour[1:])).hex()


def tint_of(colour):
    """Its angle is the hue, and its length the chroma."""
    return complex(*Color(colour).convert("oklab").coords()[1:])


@given(colours)
@example("#ffff00")
@example("#ffffff")
@example("#000000")
@example("#0000ff")
@example("#00ffff")
@example("")
def test_all_text_is_legible_whatever_the_club_picks(colour):
    both = palettes(colour)
    for own, fixed in zip((both.light, both.dark), frame(), strict=True):
        grounds = [fixed[name] for name in ("paper", "card", "wash", "danger-wash", "warning-wash")]
        pairs = [
            *product([own.accent], [*grounds, own.accent_wash]),
            *product([fixed["ink"], fixed["muted"], fixed["danger"]], [own.accent_wash]),
            (own.on_accent, own.accent),
            (brightened(own.on_accent), brightened(own.accent)),
            ("#ffffff", own.band),
        ]
        assert [pair for pair in pairs if Color(pair[0]).contrast(pair[1]) < AA] == []


@given(colours)
@example("#ffff00")
@example("#0000ff")
def test_the_hue_stays(colour):
    picked, both = tint_of(colour), palettes(colour)
    for shade in (both.light.accent, both.dark.accent, both.dark.band):
        tint = tint_of(shade)
        assert abs(tint) < abs(picked) + 0.005
        if abs(picked) > 0.04:
            assert abs(tint) > 0.03
            assert abs(cmath.phase(tint / picked)) < 0.1


def test_a_colour_that_is_legible_stays_as_picked():
    assert palettes("#8A1C2B").light.variables["--accent"] == "#8a1c2b"


@pytest.mark.parametrize("text", ["red", "#fff", "#12345g", "#123456;}"])
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="not a colour"):
        palettes(text)
