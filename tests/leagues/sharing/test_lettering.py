import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor

from leagues.sharing.display import picture
from leagues.sharing.display.lettering import LEADING, drawable, fit, has_glyph
from leagues.sharing.display.preview import Line, Preview

PAIR = "Maximiliane Müller-Lüdenscheidt & Győző Szentkirályi-Örkényi"


def test_the_font_has_the_letters_of_european_names_and_of_scores():
    letters = "äöüßẞőűŐŰáéíčřžšłńąęșțğıåøæðþñçœāėųħŵΑλέξηςЖанїђ¼⅓½⅔¾−–·…"
    assert [each for each in letters if not has_glyph(each)] == []


def test_emoji_and_control_characters_are_left_out_and_accents_joined():
    assert drawable("🃏 Gyo\u030bzo\u030b\n\x07 Club 🏆") == "Győző Club"


def test_a_long_name_gets_smaller_and_wraps_before_it_is_cut():
    short, long = (fit(text, 700, 86, 52) for text in ("Anna", PAIR))
    assert (short.lines, short.font.size) == (["Anna"], 52)
    assert len(long.lines) == 2
    assert "".join(long.lines).replace(" ", "") == PAIR.replace(" ", "")
    assert fit(PAIR * 3, 700, 40, 52).lines[0].endswith("…")


@settings(max_examples=25, deadline=None)
@given(st.text("Wi -ő", max_size=200), st.integers(300, 1000), st.integers(30, 100))
def test_any_text_stays_in_its_box(text, width, height):
    fitted = fit(text, width, height, 52, bold=True)
    assert fitted.width <= width
    assert len(fitted.lines) * fitted.font.size * LEADING <= height or len(fitted.lines) == 1


@pytest.mark.parametrize("count", [0, 1, 6, 12])
def test_the_longest_texts_leave_the_margins_clear(count):
    wide = "W" * 120
    lines = tuple(Line(wide, rank + 1, "−12345.67", not rank) for rank in range(count))
    head = picture.Letterhead(0, wide, "", "")
    drawn = picture.draw_picture(head, Preview(wide, wide, wide, lines, wide))
    margin = (picture.RIGHT + 4, picture.BAND + 1, picture.WIDTH, picture.HEIGHT)
    colours = Image.open(io.BytesIO(drawn)).crop(margin).getcolors()
    assert [colour for _, colour in colours] == [ImageColor.getrgb(picture.PAPER)]
