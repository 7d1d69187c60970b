from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.factories import PASSWORD

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 900}
# To preload, axe copies imported style sheets inline, which the content security policy blocks.
WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "preload": False}


def log_in(page, user):
    page.goto("/admin/login/?next=/admin/")
    page.fill("[name=username]", user.username)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url(lambda url: "/login/" not in url)


def follow(page, name):
    """A link on the page, or else under the menu's "More"."""
    page.wait_for_load_state()
    tucked = page.locator("main .menu details a", has_text=name)
    link = page.get_by_role("link", name=name, exact=True).first
    expect(link.or_(tucked).first).to_be_attached()
    if not link.is_visible():
        page.locator("main .menu summary").click()
    link.click()


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def serious_faults(page):
    found = Axe().run(page, options=WCAG_AA).response["violations"]
    return [
        (fault["id"], [node["html"][:120] for node in fault["nodes"][:3]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def answer(page, fact, label):
    return page.locator(f"[data-fact={fact}]").get_by_label(label, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def save_deal(page, number, press="Save deal", **answers):
    for fact, label in answers.items():
        answer(page, fact, label).check()
    button(page, press).click()
    expect(page.get_by_text(f"Deal {number} saved.")).to_be_visible()


def public_standings(open_page, event):
    visitor = open_page()
    visitor.goto(event.get_absolute_url())
    rows = visitor.locator(".standings tbody tr").all()
    return [
        (row.locator("th").inner_text().splitlines()[0], row.locator("td.num").nth(1).inner_text())
        for row in rows
    ]


def press(page, name):
    button(page, name).click()
