import pytest
from playwright.sync_api import expect

from tests.browser.helpers import log_in
from tests.finding import ALPHABETS, SEARCHES, named_pairs

FOUND = """async (cases) => {
  const { finds } = await import("/static/kibitz/searching.js");
  return cases.map(([typed, name]) => [typed, name, finds(typed, name)]);
}"""
COLLATED = "([names, language]) => names.sort(new Intl.Collator(language, {numeric: true}).compare)"


def test_the_browser_searches_as_the_server_does(page, club, director):
    event = named_pairs(club)
    log_in(page, director)
    page.goto(f"/admin/events/{event.pk}/entries/")
    assert list(map(tuple, page.evaluate(FOUND, list(map(list, SEARCHES))))) == SEARCHES
    page.get_by_label("Find an entry").fill("gruen eva")
    expect(page.locator("tr[data-name]:visible")).to_contain_text(["Aces"])
    expect(page.locator("tr[data-name]:visible")).to_have_count(1)


@pytest.mark.parametrize("language", ALPHABETS)
def test_the_expected_alphabets_are_those_of_unicode(page, language):
    names = ALPHABETS[language].split(", ")
    assert page.evaluate(COLLATED, [names[::-1], language]) == names
