import pytest

from games.errors import Refusal
from leagues.models import Scorecard
from tests.factories import hand_in
from tests.leagues.scorecards.helpers import sheet_of, table_of


def test_a_snapszer_slip_to_24_refuses_240_but_one_stored_earlier_keeps_its_figures(club):
    card = table_of(club, "snapszer", 4)
    with pytest.raises(Refusal, match="cannot end on more than 71") as caught:
        hand_in(card, totals=[7, 240, 12, 3])
    assert (caught.value.field, caught.value.side) == ("totals", 1)

    hand_in(card, totals=[7, 24, 12, 3])
    Scorecard.objects.filter(pk=card.pk).update(result={"totals": [7, 240, 12, 3]})
    assert sheet_of(card).outcome.scores == (7, 240, 12, 3)
    hand_in(card, confirm=True, totals=[7, 25, 12, 3])
    assert sheet_of(card).outcome.scores == (7, 25, 12, 3)
