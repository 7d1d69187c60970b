import json

from leagues.accounts.services import links
from leagues.models import ApiToken, Club, OneTimeLink, Role, User
from tests.browser.helpers import follow, scrolls_sideways, serious_faults
from tests.factories import make_staff
from tests.processes import ROOT

CLUB_FILE = ROOT / "tests" / "leagues" / "transfer" / "club-v1.json"
BROUGHT = json.loads(CLUB_FILE.read_bytes())["club"]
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
    follow(phone, "Staff")
    check(phone)
    phone.get_by_label("Who is it for?").fill("Ben")
    phone.get_by_role("button", name="Make an invitation link").click()
    check(phone)
    invitation = phone.inner_text(".secret")
    phone.reload()
    assert (phone.inner_text(".secret"), OneTimeLink.objects.count()) == (invitation, 1)

    page.goto(invitation)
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
    passed_on = phone.inner_text(".secret")
    phone.reload()
    page.goto(passed_on)
    assert page.inner_text("h1") == "A new password for ben"


def test_reloading_a_new_token_makes_no_second_one(phone):
    phone.goto(f"/account/{links.for_setup()}/")
    phone.get_by_label("Name of your club").fill("Made-up Club")
    create_account(phone, "ann")
    phone.get_by_role("link", name="Account").click()
    phone.get_by_label("What is it for?").fill("Website")
    phone.get_by_role("button", name="Make a token").click()
    secret = phone.inner_text(".secret")
    phone.reload()
    check(phone)
    assert (phone.inner_text(".secret"), ApiToken.objects.count()) == (secret, 1)


def import_club(page):
    page.get_by_label("Club file").set_input_files(CLUB_FILE)
    page.get_by_role("button", name="Create the club").click()


def test_a_founder_brings_a_club_and_later_hands_over(phone):
    phone.goto(f"/account/{links.for_setup()}/")
    phone.get_by_label("Bring my club").check()
    assert phone.get_by_label("Name of your club").is_hidden()
    create_account(phone, "ann")
    import_club(phone)
    assert phone.inner_text("h1") == BROUGHT["name"]
    make_staff(Club.objects.get(), Role.OWNER, "ben")

    follow(phone, "Staff")
    phone.get_by_role("link", name="ann Runs the installation").click()
    phone.get_by_role("link", name="Hand over the installation").click()
    phone.get_by_label("Account").select_option("ben")
    phone.get_by_role("button", name="Let them run the installation").click()
    check(phone)
    phone.get_by_role("button", name="Step down").click()
    assert "ann no longer runs" in phone.inner_text("main")
    assert User.objects.get(is_superuser=True).username == "ben"


def test_an_empty_club_makes_way_for_the_file_of_the_same_name(page):
    page.goto(f"/account/{links.for_setup()}/")
    page.get_by_label("Name of your club").fill(BROUGHT["slug"])
    create_account(page, "ann")
    page.get_by_text("Already have members or results?").click()
    page.get_by_role("link", name="Import a club file").click()
    import_club(page)
    page.get_by_role("link", name="Delete the empty club").click()
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("link", name="Import a club file").click()
    import_club(page)
    assert Club.objects.get().events.exists()
