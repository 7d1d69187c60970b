"""Every kind of public page of the demo club, as visitors see it."""

from urllib.parse import urlsplit

from django.urls import resolve

from leagues.demo.club import load_demo
from tests.browser.helpers import DESKTOP, PHONE, scrolls_sideways, serious_faults
from tests.crawling import crawl

READERS = ((PHONE, "dark", "hu"), (PHONE, "light", "de"), (DESKTOP, "light", "en"))
# To come, under way, finished, and without rounds.
EVENTS = ("next-preisschnapsen", "snapszer-5", "whist", "club-ladder")


def test_every_page_fits_and_has_no_serious_fault(open_page, client):
    club = load_demo()
    of_each_kind = {
        resolve(urlsplit(address).path).view_name: address
        for address in crawl(client, "/c/demo/", most_alike=1)
    }
    assert len(of_each_kind) >= 25
    division = club.events.filter(fixture__isnull=False).first().slug
    firsts = [f"/c/demo/{slug}/" for slug in (*EVENTS, division)]
    faults = []
    for viewport, scheme, language in READERS:
        page = open_page(viewport, color_scheme=scheme, locale=language)
        for address in dict.fromkeys(["/", *firsts, *of_each_kind.values()]):
            assert page.goto(address).status == 200
            found = serious_faults(page) + ["sideways"] * scrolls_sideways(page)
            rows = page.locator("main > .menu").evaluate_all("all => all.map(m => m.offsetHeight)")
            found += ["two rows of tabs" for height in rows if height > 60]
            if address in firsts[1:]:
                leader = page.locator(".hand li, .standings tbody tr").first.bounding_box()
                found += ["leader far down"] * (leader["y"] > viewport["height"] * 0.4)
            faults += [(address, language, each) for each in found]
    assert faults == []
