import pytest

from leagues.core.actors import COMMAND
from leagues.events.services import events
from leagues.models import Club, Deck, HouseRules, League, Player, Season, Team, User
from tests.factories import make_event
from tests.leagues.api.caller import Caller


def test_an_owner_deletes_an_empty_club_and_keeps_the_account(club, owner, director):
    events.delete_event(make_event(club), COMMAND)
    Caller(director).delete("clubs/club/", status=403)
    Caller(owner).delete("clubs/club/")
    assert (Club.objects.count(), User.objects.count()) == (0, 2)


@pytest.mark.parametrize(
    "fill",
    [
        make_event,
        lambda club: Player.objects.create(club=club, name="Ada"),
        lambda club: Season.objects.create(club=club, slug="spring"),
        lambda club: HouseRules.objects.create(club=club, name="Ours", game="points"),
        lambda club: Deck.objects.create(club=club, back="red"),
        lambda club: Team.objects.create(club=club, name="Crown"),
        lambda club: League.objects.create(club=club, name="Town", slug="town"),
    ],
)
def test_a_club_that_holds_anything_stays(client, club, owner, fill):
    fill(club)
    assert Caller(owner).delete("clubs/club/", status=409)["code"] == "club_not_empty"
    client.force_login(owner)
    for ask in (client.get, client.post):
        page = ask(f"/admin/leagues/club/{club.pk}/delete/", {"post": "yes"}, follow=True)
        assert "Only an empty club" in page.text
    assert Club.objects.exists()
