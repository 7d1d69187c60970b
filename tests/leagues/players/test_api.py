from tests.factories import make_event


def test_outsiders_find_only_the_unhidden_players_of_public_events(club, api, visitor):
    make_event(club, names=["Jörg", "Ada", "Shy"])
    make_event(club, names=["Insider"], slug="backroom", public=False)
    api.patch(f"clubs/club/players/{club.players.get(name='Shy').pk}/", {"hidden": True})

    def found(search):
        rows = visitor.get(f"clubs/club/players/public/?search={search}")["results"]
        return [row["name"] for row in rows]

    assert [found(each) for each in ("", "jorg", "shy")] == [["Ada", "Jörg"], ["Jörg"], []]
