import pytest
from playwright.sync_api import expect

from tests.browser.helpers import DESKTOP, PHONE, log_in, scrolls_sideways, serious_faults
from tests.leagues.transfer.importing import scores

SHEET = """Spieleabend 2024
Datum;Spiel;Jörg Müller;Joerg Müller;Anna Kiss-Hohenwarter;Bier;Summe
1/2/2024;1;12;;7;3;19
1/2/2024;2;;9;4;2;13
Gesamt;;12;9;11;5;32
"""


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_director_looks_a_sheet_over_imports_it_and_undoes_that(open_page, club, owner, viewport):
    page = open_page(viewport)

    def check_page():
        assert not scrolls_sideways(page)
        assert serious_faults(page) == []

    log_in(page, owner)
    page.goto(f"/admin/clubs/{club.slug}/sheets/")
    file = {"name": "Abende.csv", "mimeType": "text/csv", "buffer": SHEET.encode("cp1252")}
    page.get_by_label("CSV or XLSX file").set_input_files(file)
    page.get_by_role("button", name="Show a preview").click()
    expect(page.get_by_role("alert")).to_contain_text("more than one date")
    check_page()

    page.get_by_role("button", name="Month first").click()
    page.get_by_role("button", name="Take back my last answer").click()
    page.get_by_role("button", name="Day first").click()
    expect(page.get_by_text("very like Jörg Müller")).to_be_visible()
    check_page()

    page.get_by_label("F (Bier)").select_option("ignore")
    page.locator("#names").get_by_label("Joerg Müller").fill("Jörg Müller")
    expect(page.get_by_role("button", name="Import now")).to_be_disabled()
    page.get_by_role("button", name="Update the preview").click()
    page.get_by_role("button", name="Import now").click()
    expect(page.get_by_text("Imported: 2 matches, 2 new players.")).to_be_visible()
    assert scores(club, "abende") == {"Jörg Müller": (2, 21), "Anna Kiss-Hohenwarter": (2, 11)}

    page.goto(f"/admin/clubs/{club.slug}/sheets/")
    check_page()
    page.get_by_role("link", name="Undo").click()
    check_page()
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_text("Nothing has been imported yet")).to_be_visible()
    assert not club.players.exists()
