from tests.factories import add_deal, draw, hand_in, make_event, make_table


def test_a_finished_table_shows_in_the_public_standings(client, club):
    event = make_event(club, names=["Ada", "<b>Bo</b>"])
    card = make_table(event)
    add_deal(card, {"scores": [3, 11]})
    page = client.get("/c/club/night/").text
    assert page.index("&lt;b&gt;Bo&lt;/b&gt;") < page.index("Ada")
    assert '<td class="num">11</td>' in page
    assert "Club night" in client.get("/c/club/").text
    assert "+11" in client.get(f"/c/club/night/scorecards/{card.pk}/").text


def test_a_match_in_progress_shows_beside_the_standings(client, club):
    event = make_event(club, "schnapsen", "knockout", 4)
    first, second = draw(event)
    hand_in(first, totals=[7, 2])
    add_deal(second, {"ending": "claim", "by": 0, "band": "under_33"})
    page = client.get("/c/club/night/").text
    assert "Semi-finals, table 2" in page
    assert "<b>5</b>" in page
    assert "Semi-finals, table 1" not in page
