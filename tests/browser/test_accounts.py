from leagues.accounts.services import links
from tests.browser.helpers import scrolls_sideways, serious_faults

PASSWORD = "quite another phrase"


def create_account(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create the account").click()


def check(page):
    assert not scrolls_sideways(page)
    assert not serious_faults(page)


def test_a_newcomer_sets_up_a_club_and_invites_a_scorer(phone, page):
    phone.goto(f"/account/{links.for_setup()}/")
    check(phone)
    phone.get_by_label("Name of your club").fill("Made-up Club")
    create_account(phone, "ann")
    phone.get_by_role("link", name="Staff", exact=True).click()
    check(phone)
    phone.get_by_label("Who is it for?").fill("Ben")
    phone.get_by_role("button", name="Make an invitation link").click()
    check(phone)

    page.goto(phone.inner_text(".secret"))
    create_account(page, "ben")
    assert page.inner_text("h1") == "Made-up Club"
    page.get_by_role("link", name="Account").click()
    check(page)
    page.get_by_role("button", name="Log out").click()
    check(page)

    phone.get_by_role("link", name="Back to the staff").click()
    phone.get_by_role("link", name="ben Scorer").click()
    check(phone)
    phone.get_by_role("button", name="Make a link for a new password").click()
    page.goto(phone.inner_text(".secret"))
    assert page.inner_text("h1") == "A new password for ben"
