import subprocess

import pytest

from tests import factories, hall
from tests.browser.helpers import log_in


def printed(page, path, paper):
    """The text of the PDF without its spaces, as long names wrap."""
    page.goto(path)
    command = ["pdftotext", "-raw", "-enc", "UTF-8", "-", "-"]
    run = subprocess.run(command, input=page.pdf(format=paper), capture_output=True, check=True)
    return "".join(run.stdout.decode().split())


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_long_and_accented_names_reach_the_paper_whole(page, club, scorer, paper):
    event = hall.schnapsen(club, "swiss", 12, rounds=1)
    factories.draw(event)
    log_in(page, scorer)
    for sheet in ("slips", "names", "tables", "standings"):
        text = printed(page, f"/admin/events/{event.pk}/print/{sheet}/", paper)
        lost = [name for name in hall.AWKWARD_NAMES if name.replace(" ", "") not in text]
        assert (sheet, lost) == (sheet, [])


def test_the_rule_sheet_prints_without_the_navigation(page, club):
    event = hall.schnapsen(club, "swiss", 4)
    text = printed(page, f"{event.get_absolute_url()}rules/", "A4")
    assert "Bummerl" in text
    assert "WheredoIsit?" not in text
