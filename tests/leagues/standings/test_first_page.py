import re
from datetime import time

import pytest

from leagues.core.actors import COMMAND
from leagues.core.records import load_event
from leagues.events.services import events, stages
from leagues.standings.display.lead import lead_figure
from leagues.standings.display.leaders import leaders
from leagues.standings.services.standings import published_standings
from scoring.standings.progress import moments, ranks_at
from tests.factories import add_deal, draw, hand_in, make_event, make_table, standings_rows
from tests.teams import draw_fixtures, make_team_event, play_fixture

ADDRESS = "/c/club/night/"


def published(event):
    event.refresh_from_db()
    return published_standings(event, public=True)


def finish(event):
    events.finish_event(event, COMMAND, confirm=True)


def podium(page):
    cards = re.findall(r'<li value="(\d)">(.*?)</li>', page, flags=re.S)
    return [(int(rank), re.findall(r">([^<]+)</a>", card)) for rank, card in cards]


def play(event, *matches):
    for seats, totals in matches:
        hand_in(make_table(event, seats), totals=totals)


def test_an_event_to_come_is_announced_and_ranks_nobody(client, club):
    make_event(
        club, "schnapsen", "swiss", ["Zita", "<i>Ada</i>"], venue="The Inn", start_time=time(19),
        sign_up="open", capacity=8,
    )  # fmt: skip
    page = client.get(ADDRESS).text
    assert "<table" not in page
    for told in ("<dd>The Inn</dd>", "19:00", "The rules in brief", "6 places left", "/sign-up/"):
        assert told in page
    entered = page[page.index("Who has entered") :]
    assert entered.index("&lt;i&gt;Ada") < entered.index("Zita")


def test_the_first_round_shows_its_tables_until_there_is_a_result(client, club):
    event = make_event(club, "schnapsen", "swiss", 4)
    first, second = draw(event)
    add_deal(second, {"ending": "claim", "by": 0, "band": "under_33"})
    page = client.get(ADDRESS).text
    assert "<table" not in page
    assert "Play has begun" in page
    assert "Round 1, table 2" in page
    hand_in(first, totals=[7, 2])
    assert 'class="standings"' in client.get(ADDRESS).text


def test_a_ladder_has_an_order_before_its_first_match(client, club):
    make_event(club, "schnapsen", "ladder", 3)
    assert re.findall(r'"rank">(\d)', client.get(ADDRESS).text) == ["1", "2", "3"]


def test_an_event_that_ended_unplayed_crowns_nobody(client, club):
    finish(make_event(club, names=3))
    page = client.get(ADDRESS).text
    assert "ended without a result" in page
    assert not podium(page)


def test_the_podium_waits_for_the_end_and_keeps_shared_places_together(client, club):
    event = make_event(club, names=["Ada", "Bo", "Cy", "Di"])
    play(event, ([0, 1, 2, 3], [5, 9, 5, 1]))
    assert not podium(client.get(ADDRESS).text)
    finish(event)
    (first, winners), (second, level) = podium(client.get(ADDRESS).text)
    assert (first, winners, second, sorted(level)) == (1, ["Bo"], 2, ["Ada", "Cy"])


def test_a_crowd_that_is_level_has_no_leaders(club):
    event = make_event(club, names=8)
    play(event, (range(8), [9, 3, 3, 3, 3, 3, 3, 3]))
    assert [row["name"] for row in leaders(published(event))] == ["P1"]


def test_the_chart_follows_the_lead_from_match_to_match(client, club):
    event = make_event(club, names=["Ada", "Bo", "Cy"])
    play(event, ([0, 1], [9, 1]), ([1, 2], [20, 2]), ([0, 2], [4, 3]))
    finish(event)
    figure = lead_figure(event, published(event))
    assert figure.header[1:] == ["Ada", "Bo", "Cy"]
    assert figure.rows == [
        ["Match 1", "1", "2", "–"],
        ["Match 2", "2", "1", "3"],
        ["Match 3", "1", "2", "3"],
    ]
    assert figure.chart.lines[0].points.startswith("0.00,0.00 50.00,")
    assert "The lead changed hands 2 times." in client.get(ADDRESS).text


def test_a_lone_match_is_charted_deal_by_deal(client, club):
    event = make_event(club, names=2, options={"deals": 2})
    scorecard = make_table(event)
    add_deal(scorecard, {"scores": [3, 1]})
    add_deal(scorecard, {"scores": [0, 5]})
    finish(event)
    assert "Totals, deal by deal" in client.get(ADDRESS).text


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout", "lives", "keizer"])
def test_the_ranks_of_a_past_round_are_those_that_were_published_then(club, format):
    event = make_event(club, "schnapsen", format, 7)
    then = []
    for round_ in range(3):
        for index, scorecard in enumerate(draw(event)):
            hand_in(scorecard, totals=[7, index] if (round_ + index) % 2 else [index + 2, 7])
        then.append({row["entry"]: row["rank"] for row in standings_rows(event) if row["played"]})
    stages = [stage.plain for stage in load_event(event).begun]
    assert [ranks_at(stages, moment) for moment in moments(stages)] == then


def test_a_phone_keeps_the_current_tab_in_view(client, club):
    draw(make_event(club, "schnapsen", "swiss", 4))
    tabs = client.get(ADDRESS + "rules/").text.split('aria-label="Event"')[1].split("</nav>")[0]
    folded = tabs.split("<details")[1]
    assert re.findall(r">([^<]+)</a>", folded) == ["Tables", "Cross table"]


@pytest.mark.parametrize("kind", ["one stage", "two stages", "teams"])
def test_overall_ranks_are_one_table_and_each_group_has_its_own_under_a_tab(client, club, kind):
    in_groups = {"format": "round_robin", "format_options": {"groups": 2}}
    if kind == "teams":
        for fixture in draw_fixtures(make_team_event(club, 4, **in_groups)):
            play_fixture(fixture, (3, 1), (3, 1), (3, 1))
    else:
        event = make_event(club, names=4, **in_groups)
        if kind == "two stages":
            stages.add_stage(event, COMMAND, format="knockout", qualifiers=2)
        for card in draw(event):
            hand_in(card, totals=[3, 1])
        if kind == "two stages":
            draw(event)

    def captions(page):
        return re.findall(r'<table class="standings[^>]*>\s*(?:<caption>([^<]*))?', page)

    overall = client.get(ADDRESS).text
    assert captions(overall) == captions(client.get(f"{ADDRESS}?embed").text) == [""]
    assert f'href="{ADDRESS}stages/1/"' in overall
    assert captions(client.get(f"{ADDRESS}stages/1/").text) == ["Group 1", "Group 2"]


@pytest.mark.parametrize(
    ("format", "expected"),
    [("knockout", ["–", "–", "–", "4"]), ("double_knockout", ["–", "–", "–", "–"])],
)
def test_a_knock_out_under_way_says_who_is_still_in_and_ranks_none_of_them(
    client, club, format, expected
):
    event = make_event(club, "schnapsen", format, ["Zita", "Ödön", "Bo", "Ada"])
    hand_in(draw(event)[0], totals=[7, 2])
    for address in (ADDRESS, f"{ADDRESS}?embed"):
        page = client.get(address).text
        assert re.findall(r'<td class="rank">(.)', page) == expected
        assert "Still in" in page and ("No longer in" in page) == ("4" in expected)
    left = re.findall(r'"rank">–</td><th scope="row"><a [^>]+>([^<]+)', page)
    assert left == [name for name in ("Ada", "Bo", "Ödön", "Zita") if name in left]
    assert len(left) == expected.count("–")
    assert f'content="Still in: {", ".join(left)} ·' in client.get(ADDRESS).text
    assert "Still in:" in client.get("/c/club/").text
    assert [row["rank"] for row in published(event).rows][:3] == [1, 1, 1]


def test_a_finished_knock_out_has_ranks(client, club):
    event = make_event(club, "schnapsen", "knockout", 2)
    hand_in(draw(event)[0], totals=[7, 2])
    page = client.get(ADDRESS).text
    assert re.findall(r'<td class="rank">(.)', page) == ["1", "2"] and "Still in" not in page


def test_the_rules_in_brief_are_for_players(client, club):
    make_event(club, "bauernschnapsen", "knockout")
    page = client.get(ADDRESS).text
    assert "Winners go on" in page and "tickets" not in page and "other clubs" not in page


def test_free_play_has_tables_and_no_rounds(client, club):
    card = make_table(make_event(club, names=2))
    for address in (ADDRESS, f"{ADDRESS}scorecards/{card.pk}/"):
        page = client.get(address).text
        assert "Table 1" in page and "Round 1" not in page


def test_a_link_stops_announcing_an_event_once_it_has_a_table(client, club):
    event = make_event(club, names=2)
    assert 'content="Coming up: ' in client.get(ADDRESS).text
    make_table(event)
    assert 'content="No results yet: ' in client.get(ADDRESS).text


def test_those_who_played_only_the_last_match_are_dots_in_the_chart(client, club):
    event = make_event(club, names=["Ada", "Bo", "Cy", "Di"])
    play(event, ([0, 1], [30, 10]), ([2, 3], [20, 5]))
    finish(event)
    page = client.get(ADDRESS).text
    assert len(re.findall(r'<circle class="style-\d" cx="100.00%"', page)) == 2
    assert "Cy <b>→ 2</b>" in page
