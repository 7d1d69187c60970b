"""The pages and routes that explain Keizer scores and ladder moves."""

from django.urls import reverse

from leagues.models import Player
from tests.factories import entry_ids, hand_in, make_event, make_table

NIGHT = "clubs/club/events/night/"


def test_a_keizer_score_is_explained_line_by_line(api, visitor, client, club, scorer):
    event = make_event(club, format="keizer", names=["Ann", "Secret Sam", "Cy"])
    ann, sam, cy = entry_ids(event)
    Player.objects.filter(name="Secret Sam").update(hidden=True)
    (first,) = api.post(NIGHT + "rounds/", {"number": 1, "present": [ann, sam]})["scorecards"]
    api.win(first, first["entries"].index(ann))
    api.post(NIGHT + "rounds/", {"number": 2, "present": [sam, cy], "rested": [ann]})
    score = visitor.get(f"{NIGHT}stages/1/keizer/{ann}/")
    lines = [(line["kind"], line["points"]) for line in score["lines"]]
    assert (lines, score["score"]) == ([("own", 5), ("match", 4), ("excused", 1.75)], 10.75)
    assert [row["value"] for row in visitor.get(NIGHT + "stages/1/keizer/")["rows"]] == [5, 4, 3]
    assert visitor.get(NIGHT + "standings/")["rows"][0]["metrics"]["keizer"] == 10.75
    public = client.get(f"/c/club/night/keizer/{ann}/").text
    assert (
        "0.35 × 5" in public and "Secret" not in public + client.get("/c/club/night/keizer/").text
    )
    client.force_login(scorer)
    assert "Beat Secret Sam" in client.get(reverse("staff:keizer_entry", args=[event.pk, ann])).text
    visitor.get(NIGHT + "ladder/", status=404)


def test_a_ladder_lists_its_challenges_and_every_move(visitor, client, club):
    event = make_event(club, format="ladder", names=["Ann", "Secret Sam", "Cy"])
    ann, sam, cy = entry_ids(event)
    Player.objects.filter(name="Secret Sam").update(hidden=True)
    hand_in(make_table(event, [2, 0]), winners=[0])
    assert visitor.get(f"{NIGHT}ladder/defenders/{sam}/")["entries"] == [cy, ann]
    make_table(event, [1, 0])
    ladder = visitor.get(NIGHT + "ladder/")
    assert [place["entry"] for place in ladder["places"]] == [cy, ann, sam]
    assert [(each["challenger"], each["overdue"]) for each in ladder["challenges"]] == [
        (sam, False)
    ]
    (move,) = visitor.get(NIGHT + "ladder/moves/")["results"]
    assert [tuple(each.values()) for each in move["shifts"]] == [
        (cy, 3, 1),
        (ann, 1, 2),
        (sam, 2, 3),
    ]
    page = client.get("/c/club/night/ladder/").text
    assert "Cy challenged Ann and won." in page and "Secret" not in page + str(ladder)
    visitor.get(NIGHT + "stages/1/keizer/", status=404)
