import pytest
from playwright.sync_api import expect

from tests.browser.helpers import DESKTOP, PHONE, log_in, press, scrolls_sideways, serious_faults
from tests.leagues.transfer.importing import scores

FIRST = "Date,Ana,Ben\n2024-01-05,3,1\n2024-01-05,9,4\n2024-01-05,5,5\n2024-01-12,0,2\n"
GROWN = "Date,Ana,Ben\n2024-01-05,3,1\n2024-01-05,9,4\n2024-01-19,0,2\n2024-01-19,1,7\n"


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_next_weeks_sheet_is_known_and_its_changes_are_applied(open_page, club, owner, viewport):
    page = open_page(viewport)

    def upload(name, text):
        page.goto(f"/admin/clubs/{club.slug}/sheets/")
        file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
        page.get_by_label("CSV or XLSX file").set_input_files(file)
        press(page, "Show a preview")

    log_in(page, owner)
    upload("Friday.csv", FIRST)
    page.get_by_label("Split by date").select_option("day")
    page.locator("#names").get_by_label("Ana").fill("Anna Berger")
    press(page, "Update the preview")
    press(page, "Import now")
    expect(page.get_by_text("Imported: 4 matches")).to_be_visible()

    upload("Copy of scores (2).csv", GROWN)
    expect(page.get_by_text("The matches go into: Friday 2024-01-19.")).to_be_visible()
    assert not scrolls_sideways(page)
    assert serious_faults(page) == []
    expect(page.get_by_label("Correct it")).to_be_checked()
    page.get_by_label("Void it").check()
    press(page, "Import now")
    expect(page.get_by_text("Imported: 1 match, 1 correction, 1 removal.")).to_be_visible()
    assert scores(club, "friday-2024-01-05") == {"Anna Berger": (2, 12), "Ben": (2, 5)}
    assert scores(club, "friday-2024-01-19") == {"Anna Berger": (2, 1), "Ben": (2, 9)}
