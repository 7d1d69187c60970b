"""A director who may do anything next, through the API. Each `do_` method is one kind of step."""

import json
from contextlib import suppress

from games.made_up import made_up_deal
from games.rules import resolve_rules
from leagues.models import Event
from leagues.standings.services.standings import publish_event
from tests.leagues.walk.night import Night, placed_in, seated_in

OFTEN = {"draw": 9, "result": 4, "play_round": 3, "correct": 3, "swap": 3, "reinstate": 3}
# Why a draw may be refused although every result is in.
TOO_FEW = {"too_few_entries"}
MOST_ROUNDS = 120


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error)
        self.code = error["code"]


class NothingToPick(Exception):
    pass


def in_groups(entries, size):
    return [entries[first : first + size] for first in range(0, len(entries), size)]


class Director:
    def __init__(self, api, path, random):
        self.api, self.path, self.random = api, path, random
        self.night = Night(api, path)
        self.rules = resolve_rules(self.night.event["game"], None, self.night.event["options"])
        # By scorecard: the fields that it must show for as long as it is not changed again.
        self.written = {}
        self.saved = 0
        self.ended_by_hand = False
        self.rebought = set()
        kinds = [name[3:] for name in dir(self) if name.startswith("do_")]
        # Each director has habits, so that rare steps come to meet each other.
        often = OFTEN | dict.fromkeys(random.sample(kinds, 3), 6)
        self.steps = [kind for kind in kinds for _ in range(often.get(kind, 1))]

    def step(self):
        """Says whether anything was saved."""
        saved, steps = self.saved, self.steps
        if self.night.format.counts_lives:
            steps = steps + ["rebuy", "rebuy", "take_rebuy_back"] * 4
        with suppress(NothingToPick, Refused):
            getattr(self, f"do_{self.random.choice(steps)}")()
        if self.saved > saved:
            self.look()
        return self.saved > saved

    def look(self):
        self.night = Night(self.api, self.path)

    def publish(self):
        """As the worker would, at some time after a change."""
        publish_event(Event.objects.get().pk)

    def standings(self):
        self.publish()
        return self.api.get(f"{self.path}stages/{self.night.stage['number']}/standings/")["rows"]

    def send(self, method, route, body=None):
        path = route if route.startswith("scorecards/") and route[11:] else self.path + route
        data = "" if body is None else json.dumps(body)
        answer = self.api.client.generic(method, f"/api/v1/{path}", data, "application/json")
        error = answer.json()["error"] if answer.status_code >= 400 else None
        print(method, route, data, answer.status_code, error["code"] if error else "")
        assert answer.status_code in (200, 201, 204, 400, 409), answer.content
        if error:
            raise Refused(error)
        self.saved += 1
        return answer.json() if answer.content else None

    def write(self, method, scorecard, route, body=(), confirm=None):
        confirm = self.random.random() < 0.85 if confirm is None else confirm
        body = {"version": scorecard["version"], "confirm": confirm, **dict(body)}
        answer = self.send(method, f"scorecards/{scorecard['id']}/{route}/", body)
        self.written[scorecard["id"]] = {name: answer[name] for name in ("facts", "result")}
        return answer

    def pick(self, choices):
        if not choices:
            raise NothingToPick
        return self.random.choice(choices)

    def entry(self, **wanted):
        return self.pick(self.night.ids(**wanted))

    def scorecard(self, *states):
        return self.pick(self.night.scorecards(*states))

    def last_round(self):
        return self.pick(self.night.rounds[-1:])

    def shuffled(self, entries):
        return self.random.sample(entries, len(entries))

    def side_size(self):
        format = self.night.format
        return (
            self.pick(self.rules.game.team_sizes[:2]) if format.shares_sides else format.side_size
        )

    def table_size(self):
        sides = self.night.stage["format_options"].get("table_size")
        return sides or self.rules.game.table_sizes[0]

    def slip(self, sides, may_be_level=True):
        if self.rules.game.key == "points":
            draw = self.random.choices if may_be_level else self.random.sample
            return {"totals": draw(range(-2, sides + 3), k=sides)}
        winner, target = self.random.randrange(sides), self.rules.options["target"]
        if self.random.random() < 0.2:
            return {"winners": [winner]}

        def game(won_by):
            return [target if s == won_by else self.random.randrange(7) for s in range(sides)]

        games = [game(winner) for _ in range(self.rules.options["wins"])]
        if len(games) > 1 and self.random.random() < 0.5:
            games.insert(0, game((winner + 1) % sides))
        return {"totals": games if len(games) > 1 else games[0]}

    def hand_in(self, scorecard, result, confirm=None):
        answer = self.write("PUT", scorecard, "result", result, confirm)
        assert answer["state"] == "finished"
        for kind, given in result.items():
            assert answer["result"][kind] in (given, [given]) or kind == "absent"
        absent = [side for side in answer["sides"] if {*side} & {*result.get("absent", ())}]
        assert sorted(answer["absent"]) == sorted(entry for side in absent for entry in side)

    def do_enter(self):
        self.send("POST", "entries/many/", {"names": [f"Late {self.saved}"]})

    def do_buy_ticket(self):
        self.send("POST", "entries/", {"players": self.pick(self.night.entries)["players"]})

    def do_remove_entry(self):
        self.send("DELETE", f"entries/{self.entry()}/")

    def do_withdraw(self):
        self.send("POST", f"entries/{self.entry(withdrawn=False)}/withdraw/")

    def do_reinstate(self):
        self.send("POST", f"entries/{self.entry(withdrawn=True)}/reinstate/")

    def do_rest(self):
        self.send("PATCH", f"entries/{self.entry()}/", {"resting": True})

    def do_rebuy(self):
        rows = self.standings()
        out = self.pick([row["entry"] for row in rows if row.get("lives") == 0])
        self.send("POST", f"entries/{out}/rebuy/")
        self.rebought.add(out)

    def do_take_rebuy_back(self):
        entry = self.pick(sorted(self.rebought.intersection(self.night.ids())))
        self.send("DELETE", f"entries/{entry}/rebuy/")

    def do_fix_table(self):
        self.send("PATCH", f"entries/{self.entry()}/", {"fixed_table": self.pick([1, 2, 7, None])})

    def do_penalty(self):
        penalty = {"reason": "Late", "points": 0.25, "score": 2, "confirm": True}
        self.send("POST", "penalties/", {"entry": self.entry(), **penalty})

    def do_draw(self):
        if self.night.format.has_draw or self.night.stage["closed"]:
            return self.draw()
        if self.night.format.takes_challenges:
            ladder = [row["entry"] for row in self.standings()]
            low = self.pick(range(1, len(ladder)))
            entries = [ladder[low], self.pick(ladder[max(low - 3, 0) : low])]
            return self.send("POST", "scorecards/", {"entries": entries})
        size = self.pick(self.rules.game.table_sizes[:3])
        entries = self.shuffled(self.night.ids(withdrawn=False))[: size * self.side_size()]
        # In a small field some sides are short of a partner.
        sides = [entries[side::size] for side in range(min(size, len(entries)))]
        return self.send("POST", "scorecards/", {"sides": sides})

    def draw(self, **by_hand):
        """A bracket's round that the queue has begun is completed under its own number."""
        for number in range(len(self.night.rounds) + 1, 0, -1):
            try:
                return self.send("POST", "rounds/", {"number": number, **by_hand})
            except Refused as refused:
                if refused.code not in ("round_not_next", "round_exists"):
                    raise
        raise AssertionError("No number is that of the next round.")

    def due(self):
        rows = self.standings()
        return self.shuffled(
            [r["entry"] for r in rows if not r["withdrawn"] and r.get("lives") != 0]
        )

    def do_draw_for_those_present(self):
        if self.night.format.meets_everyone:
            raise NothingToPick  # The count does not know that a round away is then a wait.
        due = self.due()
        self.draw(present=due[2:], rested=due[: self.pick([0, 1, 2])])

    def do_draw_by_hand(self):
        due = self.due()
        away = {self.pick(["absent", "rested"]): [due.pop()]} if due and self.pick([0, 1]) else {}
        each = self.side_size()
        size = self.table_size() * each
        seats = len(due) - len(due) % size
        tables = [in_groups(table, each) for table in in_groups(due[:seats], size)]
        self.draw(tables=tables, byes=due[seats:], **away)

    def do_add_table(self):
        seated = seated_in(self.last_round())
        spare = self.shuffled([e for e in self.night.ids(withdrawn=False) if e not in seated])
        each = self.side_size()
        seats = self.table_size() * each
        if names := [f"Late {self.saved}.{n}" for n in range(len(spare), seats)]:
            late = self.send("POST", "entries/many/", {"names": names})["entries"]
            spare += [entry["id"] for entry in late]
        self.send("POST", "scorecards/", {"sides": in_groups(spare[:seats], each)})

    def do_replace_leaver(self):
        scorecard = self.scorecard("playing", "waiting")
        leaver = self.pick(scorecard["entries"])
        others = set(self.night.ids(withdrawn=False)) - set(placed_in(self.last_round()))
        entries = [leaver, self.pick(sorted(others))]
        self.send("POST", f"entries/{leaver}/withdraw/")
        self.send("POST", f"rounds/{scorecard['round']}/swap/", {"entries": entries})

    def do_start_ready(self):
        self.send("POST", "queue/")

    def do_undo(self):
        confirm = self.pick(["true", "true", "false"])
        self.send("DELETE", f"rounds/{self.last_round()['number']}/?confirm={confirm}")

    def do_swap(self):
        round_ = self.last_round()
        table = self.pick([each for each in round_["scorecards"] if not each["finished"]])
        entries = [self.pick(table["entries"]), self.entry()]
        self.send("POST", f"rounds/{round_['number']}/swap/", {"entries": entries})

    def do_result(self):
        scorecard = self.scorecard("playing")
        self.hand_in(scorecard, self.slip(len(scorecard["sides"])))

    def do_play_round(self):
        self.play(self.night.scorecards("playing"))

    def play(self, scorecards):
        for scorecard in scorecards:
            self.hand_in(scorecard, self.slip(len(scorecard["sides"]), False), confirm=True)

    def do_deals(self):
        scorecard = self.scorecard("playing")
        for _ in range(self.pick([1, 30])):
            if not scorecard["finished"]:
                facts = made_up_deal(self.rules, len(scorecard["sides"]), self.random, 0)
                route = f"deals/{len(scorecard['facts']) + 1}"
                scorecard = self.write("PUT", scorecard, route, {"facts": facts})

    def do_walkover(self):
        scorecard = self.scorecard("playing", "waiting", "finished")
        absent = self.shuffled(scorecard["sides"])[: self.pick([1, 1, 2])]
        self.hand_in(scorecard, {"absent": [entry for side in absent for entry in side]})

    def do_correct(self):
        scorecard = self.scorecard("finished")
        self.hand_in(scorecard, self.slip(len(scorecard["sides"])))

    def do_correct_deal(self):
        scorecard = self.pick([each for each in self.night.scorecards("finished") if each["facts"]])
        facts = made_up_deal(self.rules, len(scorecard["sides"]), self.random, 0)
        number = self.random.randint(1, len(scorecard["facts"]))
        self.write("PUT", scorecard, f"deals/{number}", {"facts": facts})

    def do_reopen_match(self):
        self.write("POST", self.scorecard("finished"), "reopen")

    def do_void(self):
        scorecard = self.scorecard("playing", "waiting", "finished")
        self.write("POST", scorecard, "void", {"replay": self.pick([True, False])})

    def do_close_stage(self):
        self.ended_by_hand = True
        route = "reopen" if self.night.stage["closed"] else self.pick(["close", "reopen"])
        self.send("POST", f"stages/{self.night.stage['number']}/{route}/")

    def play_to_the_end(self):
        """By results and draws alone. Only open formats and too small a field are ended by hand."""
        for _ in range(MOST_ROUNDS):
            if self.night.event["finished"] and not self.night.scorecards("playing", "waiting"):
                return
            if self.night.scorecards("playing"):
                self.do_play_round()
            elif self.night.stage["closed"] or self.ends_by_itself():
                self.draw_or_end()
            else:
                self.end_stage()
            self.look()
        raise AssertionError("The event does not end.")

    def ends_by_itself(self):
        format = self.night.format
        return format.has_draw and not format.expects_absences

    def draw_or_end(self):
        try:
            drawn = self.draw()
        except Refused as refused:
            if refused.code not in TOO_FEW:
                raise
            return self.end_stage()
        return self.play(each for each in drawn["scorecards"] if each["state"] == "playing")

    def end_stage(self):
        self.ended_by_hand = True
        stage = self.night.stage
        if self.night.rounds and not stage["closed"] and stage != self.night.stages[-1]:
            self.send("POST", f"stages/{stage['number']}/close/")
        else:
            self.send("POST", "finish/")

    def reopen(self):
        with suppress(Refused):
            self.send("POST", "reopen/")
        self.look()
