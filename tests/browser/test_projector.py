import pytest

from leagues.core.actors import COMMAND
from leagues.events.services.set_up import enter_players
from tests import factories

SCREENS = [(1024, 768), (1280, 720), (1920, 1080)]
LONG = [f"Maximiliane Oberhuber-Wallne{letter}" for letter in "abcdefghijklmnopqrstuvwx"]
SHORT = [f"Ann {letter}" for letter in "abcdefghijklmnopqrstuvwx"]
# Names that leave their cell or the screen, or are too small for the back of a hall.
FAULTS = """() => {
  const slide = document.querySelector(".slide:not([hidden])");
  const faults = [...slide.querySelectorAll("tbody th")].filter((cell) => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    const [name, room] = [range, cell].map((each) => each.getBoundingClientRect());
    const isSmall = parseFloat(getComputedStyle(cell).fontSize) < innerWidth / 75;
    return name.right > room.right + 1 || room.bottom > innerHeight || isSmall;
  }).map((cell) => cell.textContent);
  const page = document.documentElement;
  return page.scrollWidth > innerWidth || page.scrollHeight > innerHeight ? ["scrolls"] : faults;
}"""


def pairs(names):
    return [f"{one} & {other}" for one, other in zip(names[::2], names[1::2], strict=True)]


@pytest.mark.parametrize(
    ("game", "format", "entered"),
    [
        ("points", "swiss", LONG[:20]),
        ("points", "drive", LONG[:20]),
        ("briscola", "swiss", pairs(LONG[:20])),
        ("briscola", "swiss", pairs(LONG[:2] + SHORT + [f"{name}." for name in SHORT[:14]])),
        ("briscola", "knockout", pairs(LONG[:16])),
    ],
    ids=["singles", "partners", "pairs", "one long pair", "bracket"],
)
def test_no_ordinary_name_is_cut(open_page, club, game, format, entered):
    options = {"format_options": {"table_size": 2}} if (game, format) == ("points", "swiss") else {}
    event = factories.make_event(club, game, format, **options)
    enter_players(event, COMMAND, pasted="\n".join(entered))
    for card in factories.draw(event):
        factories.hand_in(card, totals=[123456, -98765] if game == "points" else [2, 1])
    factories.draw(event)
    page = open_page(locale="hu")
    page.goto("/c/club/night/projector/")
    page.locator("#pause").click()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for slide in page.locator(".slide").all():
            assert "…" not in slide.text_content()
            page.keyboard.press("ArrowRight")
            assert (width, page.evaluate(FAULTS)) == (width, [])
