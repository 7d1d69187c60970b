from collections import Counter
from random import Random

import pytest

SEEDED = {"seeding": "entry_order"}


def play_round(api, event, number):
    drawn = api.post(event + "rounds/", {"number": number}, status=201)
    return [api.win(card) for card in drawn["scorecards"] if not card["finished"]]


def ranks(api, event):
    return {row["entry"]: row["rank"] for row in api.get(event + "standings/")["rows"]}


def test_a_round_is_drawn_once_and_only_when_results_are_in(api):
    event, _ = api.new_event(5, format="swiss", format_options={"rounds": 2})
    first = api.post(event + "rounds/", {"number": 1}, status=201)
    assert (len(first["scorecards"]), len(first["byes"]), first["warnings"]) == (2, 1, [])
    assert api.get(event + "rounds/1/") == first
    assert api.post(event + "rounds/", {"number": 1}, status=409)["code"] == "round_exists"
    api.post(event + "rounds/", {"number": 2}, status=409)
    for card in first["scorecards"]:
        api.win(card)
    play_round(api, event, 2)
    assert api.get(event)["finished"]
    assert api.post(event + "rounds/", {"number": 3}, status=409)["code"] == "event_over"


def test_a_draw_by_hand_is_checked_swapped_and_undone(api):
    event, (a, b, c) = api.new_event(3, format="swiss")
    twice = {"number": 1, "tables": [[a, b]], "byes": [a]}
    assert "P1" in api.post(event + "rounds/", twice, status=400)["message"]
    assert api.post(event + "rounds/", {"number": 1, "byes": [c]}, status=400)["field"] == "tables"
    api.post(event + "rounds/", twice | {"byes": [c]}, status=201)
    swapped = api.post(event + "rounds/1/swap/", {"entries": [b, c]})
    assert (swapped["scorecards"][0]["entries"], swapped["byes"]) == ([a, c], [b])
    api.win(swapped["scorecards"][0])
    assert api.delete(event + "rounds/1/", status=409)["voids"]
    api.delete(event + "rounds/1/?confirm=true", status=204)
    assert set(ranks(api, event).values()) == {1}


def test_entries_check_in_leave_return_and_are_penalised(api):
    event, (a, b) = api.new_event(2)
    assert api.patch(f"{event}entries/{a}/", {"checked_in": True, "paid": True})["paid"]
    assert [e["id"] for e in api.post(event + "entries/withdraw-missing/")["entries"]] == [b]
    assert not api.post(f"{event}entries/{b}/reinstate/")["withdrawn"]
    penalty = api.post(event + "penalties/", {"entry": a, "points": 0.5, "reason": "Late"})
    assert ranks(api, event) == {b: 1, a: 2}
    api.delete(f"{event}penalties/{penalty['id']}/")
    assert api.post(f"{event}entries/{a}/withdraw/")["withdrawn"]
    assert [e["id"] for e in api.get(event + "entries/?withdrawn=false")["results"]] == [b]


def test_groups_feed_a_knockout_whose_shared_rank_is_split(api):
    event, _ = api.new_event(6, format="round_robin", format_options={"groups": 2})
    api.post(event + "stages/", {"format": "knockout", "qualifiers": 4}, status=201)
    for number in range(1, 6):
        play_round(api, event, number)
    assert {row["group"] for row in api.get(event + "stages/1/standings/")["rows"]} == {1, 2}
    assert api.get(event + "stages/2/")["rounds"] == [4, 5]
    final = api.get(event + "stages/2/bracket/")["matches"][-1]
    assert (final["title"], final["round"], final["status"]) == ("Final", 5, "played")
    third = [entry for entry, rank in ranks(api, event).items() if rank == 3]
    api.post(event + "stages/2/split-rank/", {"entries": third[::-1]})
    assert [ranks(api, event)[entry] for entry in third] == [4, 3]


def test_both_sides_missing_a_semi_final_gives_the_other_finalist_a_walkover(api):
    event, ids = api.new_event(4, format="knockout", format_options=SEEDED)
    missed, played = api.post(event + "rounds/", {"number": 1})["scorecards"]
    api.write("PUT", missed, "result", {"absent": missed["entries"]})
    assert api.write("PUT", played, "result", {"totals": [1, 1]}, status=400)["field"] == "totals"
    api.win(played)
    (final,) = api.post(event + "rounds/", {"number": 2})["scorecards"]
    assert (final["finished"], final["absent"]) == (True, [ids[0]])
    assert api.get(event)["finished"]
    assert [entry for entry, rank in ranks(api, event).items() if rank == 1] == [ids[1]]


def test_correcting_a_quarter_final_after_the_final_asks_first(api):
    event, ids = api.new_event(8, format="knockout", format_options=SEEDED)
    quarters, semis, (final,) = (play_round(api, event, number) for number in (1, 2, 3))
    voids = api.win(quarters[0], 1, status=409)["voids"]
    assert [each["id"] for each in voids] == [semis[0]["id"], final["id"]]
    assert api.get(event)["finished"]
    api.write("PUT", quarters[0], "result", {"winners": [1], "confirm": True})
    assert api.get(f"scorecards/{final['id']}/")["state"] == "void"
    api.post(event + "rounds/", {"number": 2}, status=409)
    (replay,) = (c for c in api.get(event + "rounds/2/")["scorecards"] if not c["finished"])
    api.win(replay)
    play_round(api, event, 3)
    assert ranks(api, event)[ids[7]] == 1


@pytest.mark.slow
def test_in_a_preisschnapsen_of_90_tickets_nobody_is_called_to_two_tables(api):
    random = Random(90)
    options = {"max_entries": 3, "third_place": True}
    event, _ = api.new_event(game="schnapsen", format="knockout", format_options=options)
    people = [api.post("clubs/club/players/", {"name": f"P{n}"})["id"] for n in range(40)]
    tickets = people[:20] * 3 + people[20:30] * 2 + people[30:]
    random.shuffle(tickets)
    holder = {}

    def sell(person):
        holder[api.post(event + "entries/", {"players": [person]})["id"]] = person

    for person in tickets[:86]:
        sell(person)
    byes = api.post(event + "rounds/", {"number": 1})["byes"]
    assert max(Counter(holder[entry] for entry in byes).values()) <= 2
    for person in tickets[86:]:
        sell(person)

    rounds_overlapped = someone_waited = False
    while not api.get(event)["finished"]:
        queue = api.post(event + "queue/")
        called = [holder[entry] for card in queue["playing"] for entry in card["entries"]]
        assert len(called) == len(set(called))
        assert all({holder[e] for e in card["entries"]} & {*called} for card in queue["waiting"])
        assert len({card["table"] for card in queue["playing"]}) == len(queue["playing"])
        rounds_overlapped |= len({card["round"] for card in queue["playing"]}) > 1
        someone_waited |= bool(queue["waiting"])
        if queue["playing"]:
            api.win(random.choice(queue["playing"]), random.randrange(2))

    assert rounds_overlapped and someone_waited
    assert api.get(event + "scorecards/")["count"] == 90
    assert sorted(ranks(api, event).values())[:9] == [1, 2, 3, 4, 5, 5, 5, 5, 9]


def test_a_draw_warns_of_an_open_check_in_or_on_request_refuses(api):
    event, ids = api.new_event(4, format="swiss")
    api.patch(f"{event}entries/{ids[0]}/", {"checked_in": True})
    refused = api.post(f"{event}rounds/", {"number": 1, "confirm": False}, status=409)
    assert "3 entries have not checked in" in refused["message"]
    assert (
        "3 entries have not checked in" in api.post(f"{event}rounds/", {"number": 1})["warnings"][0]
    )


def test_the_prize_order_holds_only_the_places_that_are_settled(api):
    event, ids = api.new_event(4, format="knockout")
    tables = api.post(f"{event}rounds/", {"number": 1})["scorecards"]
    for table in tables:
        api.put(f"scorecards/{table['id']}/result/", {"version": 1, "winners": [0]})
    prizes = api.get(f"{event}prizes/")
    assert sorted(prizes["playing"]) == sorted(table["entries"][0] for table in tables)
    (third,) = prizes["places"]
    assert (third["first"], third["last"]) == (3, 4)
    assert {*third["entries"], *prizes["playing"]} == set(ids)


def test_a_table_for_someone_still_playing_warns_or_asks(api):
    event, (a, b, c) = api.new_event(3, format="free")
    assert api.post(event + "scorecards/", {"entries": [a, b]}, status=201)["warnings"] == []
    asked = api.post(event + "scorecards/", {"entries": [b, c], "confirm": False}, status=409)
    opened = api.post(event + "scorecards/", {"entries": [b, c]}, status=201)
    assert opened["warnings"] == [asked["message"]]
    assert asked["message"] == "Still at another open table: P2 (table 1)."


def test_a_rebuy_is_given_and_taken_back(api):
    event, (a, b, c) = api.new_event(3, format="lives", format_options={"lives": 1, "rebuy": True})
    drawn = api.post(event + "rounds/", {"number": 1, "tables": [[a, b]], "byes": [c]}, status=201)
    api.win(drawn["scorecards"][0])
    assert api.post(f"{event}entries/{b}/rebuy/")["start_number"] == 2
    api.delete(f"{event}entries/{b}/rebuy/", status=204)
    assert api.delete(f"{event}entries/{b}/rebuy/", status=409)["code"] == "not_rebought"
