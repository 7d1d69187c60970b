"""Phones, paper and the projector say the same about who sits where."""

import re
from contextlib import suppress
from html import unescape

import pytest

from games.errors import Conflict
from leagues.core.actors import COMMAND
from leagues.core.naming import entry_names
from leagues.events.services import entries, events
from leagues.events.services.set_up import enter_players
from leagues.models import UNFINISHED, Scorecard
from leagues.players.services.players import add_player
from leagues.rounds.services.brackets import open_ready_matches
from leagues.rounds.services.rounds import add_table
from leagues.scorecards.services.seats import set_substitute
from scoring.formats.registry import FORMATS
from tests import factories, hall, teams
from tests.finding import named_pairs

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus"]


@pytest.fixture
def staff(client, scorer):
    client.force_login(scorer)
    return client


def text(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def main(client, path):
    response = client.get(path if path.startswith("/") else f"/c/club/night/{path}")
    assert response.status_code == 200
    return response.text.partition("<main")[2]


def paper(client, event, name):
    """By the link on the Print tab, which names the round."""
    index = main(client, f"/admin/events/{event.pk}/print/")
    return main(client, re.search(rf'href="([^"]*/print/{name}/[^"]*)"', index)[1])


def lines(pattern, html):
    """Each name with its table's number, or with the first word said of it instead."""
    found = []
    for name, where in re.findall(pattern, html, re.DOTALL):
        number = re.search(r"\d+$", text(where))
        said = int(number[0]) if number else text(where).split()[0].lower()
        found.append((text(name.partition("<small")[0].partition("<strong")[0]), said))
    return [line for line in found if line[1] != "–"]


def check_agreement(client, event):
    phone = lines(
        r'class="who">(.*?)</div>\s*<div class="where.*?>(.*?)</div>', main(client, "seats/")
    )
    assert len(dict(phone)) == len(phone)
    assert lines(r"<li><span>(.*?)</span>(.*?)</li>", paper(client, event, "names")) == phone
    names, playing = (
        entry_names(event, public=True),
        event.scorecards.matches().filter(state__in=UNFINISHED),
    )
    for card in playing:
        where = "waiting" if card.state == Scorecard.State.WAITING else card.table
        for seat in card.seats.all():
            assert dict(phone)[names[seat.entry_id]] == where
            if not event.fixture:
                own = text(main(client, f"entries/{seat.entry_id}/").partition("my-table")[2])
                assert int(re.search(r"(?:Table|Challenge) (\d+)", own)[1]) == card.table
    slips = paper(client, event, "slips").count('<section class="slip')
    assert slips == playing.count() * (3 if event.fixture else 1)
    by_table = re.findall(r"<h2>\w+ (\d+)(.*?)</h2><ol>(.*?)</ol>", paper(client, event, "tables"))
    assert sorted(
        (name, "waiting" if "Waiting" in remark else int(number))
        for number, remark, sides in by_table
        for side in re.findall("<li>(.*?)</li>", sides)
        for name in text(side).split(" & ")
    ) == sorted(line for line in phone if line[1] == "waiting" or isinstance(line[1], int))
    slides = re.findall("seating-slide(.*?)</section>", main(client, "projector/"), re.DOTALL)
    if playing and not playing[0].is_challenge:
        assert lines(r'<th scope="row".*?>(.*?)</th>(.*?)</tr>', "".join(slides)) == phone
    return dict(phone)


def open_tables(event, kind, turn):
    if kind.has_draw:
        return factories.draw(event)
    order = [row["entry"] for row in factories.standings_rows(event)]
    return [add_table(event, [order[n + 1], order[n]], COMMAND) for n in (turn, turn + 3)]


@pytest.mark.parametrize("format", FORMATS)
def test_they_agree_in_every_format(staff, club, format):
    game = "points" if format == "drive" else "schnapsen"
    event = factories.make_event(club, game, format, NAMES)
    for turn in range(2):
        cards = open_tables(event, FORMATS[format], turn)
        for finished in (cards[:1], cards[1:]):
            check_agreement(staff, event)
            hall.win_for_first(finished)


def test_they_agree_on_fixtures(staff, club):
    event = teams.make_team_event(club, ["Ants", "Bees", "Cats"])
    teams.draw_fixtures(event)
    assert sorted(map(str, check_agreement(staff, event).values())) == ["1", "1", "bye"]
    pages = [paper(staff, event, name) for name in ("names", "tables", "slips")]
    for page in [*pages, main(staff, "seats/"), main(staff, "rounds/")]:
        assert "Fixture 1" in text(page) and "Table 1" not in text(page)
    assert "Name Fixture" in text(main(staff, "projector/"))


def test_free_play_prints_only_the_open_tables(staff, club):
    event = factories.make_event(club, "schnapsen", "free", NAMES)
    hall.win_for_first([factories.make_table(event, [0, 1])])
    assert check_agreement(staff, event) == {}
    assert "No table is playing at the moment." in paper(staff, event, "names")
    factories.make_table(event, [0, 2])
    assert check_agreement(staff, event) == {"Ann": 2, "Cy": 2}
    assert re.search("Table 2 .* Table 1", text(main(staff, "rounds/")))


def test_a_queued_knock_out_prints_the_open_tables_of_every_round(staff, club):
    event = factories.make_event(club, "schnapsen", "knockout", format_options={"max_entries": 2})
    enter_players(event, COMMAND, pasted="\n".join(2 * NAMES[:4]))
    factories.draw(event)
    assert "waiting" in check_agreement(staff, event).values()
    while not event.rounds.filter(number=2).exists():
        hall.win_for_first(
            [event.scorecards.filter(state=Scorecard.State.PLAYING).earliest("table")]
        )
        with suppress(Conflict):  # Unless no match is ready.
            open_ready_matches(event, COMMAND)
    unfinished = event.scorecards.filter(state__in=UNFINISHED)
    assert {each.round.number for each in unfinished} == {1, 2}
    assert len(check_agreement(staff, event)) == 2 * unfinished.count()


def test_an_earlier_round_prints_as_it_was_drawn(staff, club):
    event = factories.make_event(club, "schnapsen", "knockout", NAMES[:4])
    hall.win_for_first(factories.draw(event))
    factories.draw(event)
    page = text(main(staff, f"/admin/events/{event.pk}/print/names/?round=1"))
    assert len(re.findall(r"Table \d", page)) == 4


def test_a_ladder_has_challenges_and_no_rounds(staff, club):
    event = factories.make_event(club, "schnapsen", "ladder", NAMES)
    card, _ = open_tables(event, FORMATS["ladder"], 0)
    pages = [paper(staff, event, name) for name in ("names", "tables", "slips")]
    own = f"entries/{card.seats.first().entry_id}/"
    pages += [main(staff, path) for path in (f"scorecards/{card.pk}/", "rounds/", "seats/", own)]
    for page in map(text, pages):
        assert "Challenge 1" in page and not re.search(r"Round 1|Table 1", page)
    assert "Round" not in text(paper(staff, event, "blank-slips"))


def test_an_entry_without_a_table_is_told_why(client, club):
    event = factories.make_event(club, "schnapsen", "knockout", NAMES[:4])
    cards = factories.draw(event)
    hall.win_for_first(cards)
    (winner, loser), (other, _) = ([side[0] for side in card.sides] for card in cards)
    assert "Out of this event" in main(client, f"entries/{loser}/")
    assert "Keep this page open" in main(client, f"entries/{winner}/")
    entries.withdraw(event.entries.get(pk=other), COMMAND)
    assert "Has withdrawn" in main(client, f"entries/{other}/")


def test_every_name_leads_on_to_a_record(client, club):
    event = named_pairs(club)
    factories.draw(event)
    eva, reserve = club.players.get(name="Eva Grün"), add_player(club, "Ole Bär", COMMAND)
    card, aces = event.scorecards.get(seats__entry__players=eva), eva.entries.get().pk
    set_substitute(card, eva.pk, reserve.pk, COMMAND)
    (rivals,) = (side[0] for side in card.sides if side != [aces])
    for path in ("seats/", "rounds/", f"entries/{rivals}/"):
        assert f'entries/{aces}/">Aces</a>' in main(client, path)
    pages = [(eva, "seats/"), (reserve, "seats/?q=baer"), (reserve, f"entries/{aces}/")]
    for player, path in pages:
        assert re.search(rf"~players/{player.pk}/[^>]*>{player.name}</a>", main(client, path))


def test_a_page_without_tables_says_why(client, club):
    event = factories.make_event(club, "schnapsen", "free", NAMES)
    for path in ("seats/", "rounds/"):
        assert "Tables appear here as people sit down." in main(client, path)
    assert "Entries Ann Ben Cy" in text(main(client, "projector/"))
    events.finish_event(event, COMMAND)
    for path in ("seats/", "rounds/"):
        assert "This event ended before anything was played." in main(client, path)


def test_seating_by_table_follows_the_numbers_when_a_later_round_takes_a_free_table(staff, club):
    event = factories.make_event(club, "schnapsen", "knockout", 7)
    hall.win_for_first(factories.draw(event)[:1])
    open_ready_matches(event, COMMAND)
    assert event.scorecards.get(round__number=2).table == 1
    assert re.findall(r"Table (\d)", text(paper(staff, event, "tables"))) == ["1", "2", "3"]
