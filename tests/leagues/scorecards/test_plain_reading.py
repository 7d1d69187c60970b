"""A number is read as it was meant, and an answer as of one moment."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections
from django.forms import ValidationError

from games.base import MATCH_OPTIONS
from leagues.web.declared import form_field
from leagues.web.forms import AmountField, ExactAmountField
from tests.factories import hand_in
from tests.leagues.api.caller import Caller
from tests.leagues.scorecards.helpers import Form, address, sheet_of, table_of, text_of


@pytest.mark.parametrize("typed", ["1.000", "1,000", "−12.000", "2.500"])
def test_thousands_with_a_separator_are_refused_in_deals_and_on_slips(club, desk, typed):
    card = table_of(club, "points")
    deal = Form(desk.get(address(card))).send(scores_0=typed, scores_1=5)
    slip = Form(desk.get(address(card, "result", "totals"))).send(game1_0=typed, game1_1=5)
    assert all("without a point or a comma" in text_of(each) for each in (deal, slip))
    assert sheet_of(card).match.totals == (0, 0)


def test_rules_and_amounts_refuse_thousands_but_keep_fractions():
    for field in (form_field(MATCH_OPTIONS[0]), AmountField(), ExactAmountField()):
        with pytest.raises(ValidationError, match="without a point"):
            field.clean("1.000")
        assert field.clean("1000") == 1000
    assert [AmountField().clean(each) for each in ("0.250", "1.125", "1.5")] == [0.25, 1.125, 1.5]


def test_a_list_of_open_tables_holds_none_that_finished_while_it_was_read(club, scorer):
    card, api, saves = table_of(club, "points"), Caller(scorer), []

    def finish():
        hand_in(card, totals=[9, 2])
        connections.close_all()

    def finish_once_listed(execute, sql, *rest):
        if not saves and '"leagues_scorecard"."version"' in sql:
            with ThreadPoolExecutor() as elsewhere:
                saves.append(elsewhere.submit(finish).result())
        return execute(sql, *rest)

    with connection.execute_wrapper(finish_once_listed):
        (listed,) = api.get("clubs/club/events/night/scorecards/?state=playing")["results"]
    assert (listed["state"], listed["version"]) == ("playing", card.version)
    assert sheet_of(card).winners == (0,)
