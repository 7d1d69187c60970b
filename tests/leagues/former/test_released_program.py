"""A program written against release 1.0, in that release's words."""

import pytest

from games.registry import GAMES
from games.rules import resolve_rules


@pytest.fixture
def night(transactional_db):
    from leagues.services import clubs, entries, events, set_up

    from leagues.models import Club

    club = clubs.save_club(Club(slug="old", name="Old"), user=None)
    event = events.create_event(
        club, None, game="points", format="free", slug="n", name="N", options={"deals": 2},
        table_scoring="confirm",
    )  # fmt: skip
    roster = set_up.Roster(club)
    for name in ("Ann", "Bea"):
        entries.add_entry(event, [roster.find_or_add(name, None)], user=None)
    assert roster.find("ann") == club.players.get(name="Ann").pk
    return event


def test_a_match_is_scored_corrected_and_rated(night):
    from leagues.services import events, rounds, scorecards
    from leagues.services.card_edits import Change, OpenCard, open_card
    from leagues.services.card_rows import read_facts
    from leagues.services.consequences import Casualty, NeedsConfirmation
    from leagues.services.history.reading import Reader
    from leagues.services.standings import published_standings

    card = rounds.add_table(night, list(night.entries.values_list("pk", flat=True)), user=None)
    saved = scorecards.save_deal(
        card=card, number=1, facts={"scores": [3, 1]}, change=Change(user=None, version=1)
    )
    assert isinstance(saved, OpenCard)
    assert (saved.card.version, saved.sheet.match.totals) == (2, (3, 1))
    assert read_facts(card=card.pk) == [{"scores": [3, 1]}]

    with pytest.raises(NeedsConfirmation) as caught:
        scorecards.save_result(card, {"totals": [1, 9]}, Change(None, 2))
    assert [(type(each), each.kind, each.key) for each in caught.value.casualties] == [
        (Casualty, "deal", 1)
    ]
    scorecards.save_result(card, {"totals": [1, 9]}, Change(None, 2, "", True, from_table=True))
    assert open_card(card.pk).card.state == "handed_in"
    scorecards.confirm_result(card, Change(None, 3))

    events.finish_event(night, None)
    night.refresh_from_db()
    assert published_standings(night, public=False).rows[0]["name"] == "Bea"
    reader = Reader(night.club, public=False)
    assert reader.ratings(GAMES["points"]).matches == 1
    assert reader.season(reader.seasons().get()).rows[0]["name"] == "Bea"


def test_rules_change_once_their_preview_was_seen(night):
    from leagues.services import rounds, scorecards
    from leagues.services.card_edits import Change
    from leagues.services.rule_changes import RulesNeedConfirmation, change_rules

    card = rounds.add_table(night, list(night.entries.values_list("pk", flat=True)), None)
    scorecards.save_deal(card, 1, {"scores": [3, 1]}, Change(None, 1))
    shorter = resolve_rules("points", None, {"deals": 1})
    with pytest.raises(RulesNeedConfirmation) as caught:
        change_rules(night, shorter, None)
    preview = caught.value.preview
    assert (preview.casualties, preview.fallout.casualties) == ([], [])
    change_rules(night, shorter, user=None, seen=preview.fingerprint)
    assert night.scorecards.get().state == "finished"
