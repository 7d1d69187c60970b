def test_the_api_can_be_tried_offline_under_the_content_security_policy(page, live_server):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto("/api/v1/docs/#/games/get_games")
    page.get_by_role("button", name="Try it out").click(timeout=90_000)
    page.get_by_role("button", name="Execute").click()
    page.locator(".live-responses-table").get_by_text('"snapszer"').first.wait_for()
    assert all(url.startswith((live_server.url, "data:")) for url in fetched)
