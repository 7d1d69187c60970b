"""A fixture's page for staff and captains. Its forms are in `teams/pages/fixture_forms.py`."""

from typing import Any

from django.http import HttpResponse

from leagues.hosting.addresses import shareable_url
from leagues.models import UNFINISHED, Scorecard, Team
from leagues.rounds.services.fixtures import lacking_a_team
from leagues.scorecards.display.score_sheet import ScoreSheet
from leagues.scorecards.pages.keeper import Keeper
from leagues.scorecards.services.boards import is_tied_by_staff
from leagues.scorecards.services.captain_links import captain_of, takes_captains
from leagues.scorecards.services.opening import OpenScorecard
from scoring.fixtures.score import is_level_cup_tie, stands_alone

State = Scorecard.State


def show_fixture(keeper: Keeper, sheet: ScoreSheet, **more: Any) -> HttpResponse:
    opened, fixture = sheet.opened, sheet.scorecard
    names = [column.name for column in sheet.columns]
    is_open = fixture.state in UNFINISHED and fixture.disputed_by is None
    is_open = is_open and not is_tied_by_staff(opened)
    disputed = [each.scorecard for each in opened.boards if each.scorecard.disputed_by is not None]
    return keeper.render(
        "scorecards/desk/fixture.html",
        sheet,
        boards=[
            (line, _address_of(keeper, board))
            for line, board in zip(sheet.boards, opened.boards, strict=True)
        ],
        may_write=bool(fixture.round) and (is_open or not keeper.from_table),
        disputed_boards=disputed,
        lacks_players=any(each.scorecard.state == State.UNPLAYED for each in opened.boards),
        lacks_a_team=lacking_a_team(fixture.event).filter(pk=fixture.pk).exists(),
        has_own_result=stands_alone(fixture.result),
        is_level_cup_tie=is_level_cup_tie(opened.sheet),
        links=list(zip(names, _captains_links(keeper, opened), strict=False)),
        **more,
    )


def _address_of(keeper: Keeper, board: OpenScorecard) -> str:
    """An untouched board is most likely a result to type in."""
    scorecard = board.scorecard
    if scorecard.state == State.UNPLAYED:
        return ""
    if board.has_begun:
        return keeper.beside(scorecard.pk)
    event = scorecard.event
    by_games = event.fixture_rules.counts == "games" and event.rules.options["wins"] > 1
    return keeper.beside(scorecard.pk, "result", "games" if by_games else "totals")


def _captains_links(keeper: Keeper, opened: OpenScorecard) -> list[str]:
    fixture = opened.scorecard
    if keeper.from_table or fixture.state not in UNFINISHED or not takes_captains(fixture.event):
        return []
    teams = (Team.objects.get(entries=entry) for entry in opened.entries)
    return [
        shareable_url(keeper.request, captain_of(team, fixture.pk, side).path(fixture.pk))
        for side, team in enumerate(teams)
    ]
