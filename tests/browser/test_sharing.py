"""Kibitz inside a club's own site, which another port of this machine stands in for."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests import factories, hall
from tests.browser.helpers import PHONE, press, scrolls_sideways, serious_faults

READ = """async (address) => {
  const first = await fetch(address);
  const again = await fetch(address, { headers: { "If-None-Match": first.headers.get("ETag") } });
  const works = (options) => fetch(address, options).then(() => true, () => false);
  return {
    rows: (await first.json()).rows.length,
    again: again.status,
    cookies: await works({ credentials: "include" }),
    token: await works({ headers: { Authorization: "Token made-up" } }),
    write: await works({ method: "DELETE" }),
  };
}"""


@pytest.fixture
def own_site(tmp_path):
    """Publishes a piece of HTML, and gives its address."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()

        def publish(content):
            (tmp_path / "index.html").write_text(f"<!doctype html><meta charset=utf-8>{content}")
            return f"http://127.0.0.1:{server.server_port}/"

        yield publish
        server.shutdown()


def test_a_copied_snippet_shows_a_live_table_whose_links_leave_the_frame(open_page, club, own_site):
    event = hall.schnapsen(club, "round_robin", 4)
    tables = factories.draw(event)
    page = open_page(PHONE, permissions=["clipboard-read"])
    page.goto("/c/club/night/cross-table/")
    page.get_by_text("Share or embed").click()
    press(page, "Copy the code")
    assert not scrolls_sideways(page)
    assert not serious_faults(page)
    site = own_site(page.evaluate("navigator.clipboard.readText()"))
    page.goto("/c/club/night/cross-table/?embed")
    assert not serious_faults(page)

    page.goto(site)
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("heading", name="Club night")).to_be_visible()
    hall.win_for_first(tables)
    expect(frame.locator("a.won")).to_have_count(2, timeout=20_000)
    with page.context.expect_page() as opened:
        frame.locator("a.won").first.click()
    expect(opened.value.locator(".masthead")).to_be_visible()
    assert page.url == site


def test_a_name_in_a_framed_bracket_opens_outside_too(page, club, own_site, live_server):
    hall.schnapsen(club, "knockout", 4, rounds=1)
    source = f"{live_server.url}/c/club/night/bracket/?embed"
    page.goto(own_site(f'<iframe src="{source}" width="800" height="480"></iframe>'))
    with page.context.expect_page() as opened:
        page.frame_locator("iframe").locator("svg a").first.click()
    expect(opened.value.locator(".masthead")).to_be_visible()
    assert page.frames[1].url == source


def test_a_script_on_another_site_reads_the_api_without_credentials(
    page, club, own_site, live_server
):
    factories.make_event(club, names=3)
    page.goto(own_site(""))
    read = page.evaluate(READ, f"{live_server.url}/api/v1/clubs/club/events/night/standings/")
    assert read == {"rows": 3, "again": 304, "cookies": False, "token": False, "write": False}
