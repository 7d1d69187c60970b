"""A stage's figures counted the slow way, from the rules as written. It imports none of Kibitz."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import inf

USUAL_POINTS = {"win": 1, "draw": 0.5, "loss": 0, "bye": None, "place_points": {}}
LOWER_IS_BETTER = {"score", "difference", "average"}


@cache
def exact(number):
    return Fraction(str(number))


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values)) if values else 0


@dataclass
class Match:
    """Each field is by entry. More merit is better."""

    round: int
    sides: list
    merit: dict
    absent: list
    scores: dict
    games: dict

    def others(self, entry):
        """Everyone on another side."""
        return [each for side in self.sides if entry not in side for each in side]

    def rivals(self, entry):
        """One entry for each other side."""
        return [side[0] for side in self.sides if entry not in side]


def games_on(scorecard, options):
    """The totals of each game, from the slip or else by adding up the deals."""
    result, sides = scorecard["result"], len(scorecard["sides"])
    if result:
        totals = result.get("totals") or []
        return [totals] if totals and not isinstance(totals[0], list) else totals
    games = [[0] * sides]
    for deal in scorecard["deals"]:
        if options["wins"] > 1 and max(games[-1]) >= options["target"]:
            games.append([0] * sides)
        games[-1] = [total + more for total, more in zip(games[-1], deal["points"], strict=True)]
    return games


def read_match(scorecard, event):
    sides, options, absent = scorecard["sides"], event["options"], scorecard["absent"]
    entries = [entry for side in sides for entry in side]
    games, sign = games_on(scorecard, options), -1 if options.get("lowest_wins") else 1
    if not games:
        winners = [e for side in scorecard["result"].get("winners", ()) for e in sides[side]]
        merit = {e: e not in absent if absent else e in winners for e in entries}
        return Match(scorecard["round"], sides, merit, absent, {}, {})
    by_entry = {e: [game[n] for game in games] for n, side in enumerate(sides) for e in side}
    best = [sign * max(sign * total for total in game) for game in games]
    won = {e: sum(a == b for a, b in zip(own, best, strict=True)) for e, own in by_entry.items()}
    merit = won if options["wins"] > 1 else {e: sign * own[0] for e, own in by_entry.items()}
    # A Schnapsen slip counts down, and cannot show points past the target.
    most = options["target"] if event["game"] == "schnapsen" else inf
    scores = {entry: sum(min(total, most) for total in own) for entry, own in by_entry.items()}
    return Match(scorecard["round"], sides, merit, absent, scores, won)


def without_friendlies(rounds, cycles):
    """In a round robin, only a pair's first `cycles` matches count."""
    met = Counter()
    for scorecard in (each for round_ in rounds for each in round_["scorecards"]):
        met[pair := frozenset(scorecard["entries"])] += 1
        if met[pair] <= (cycles or inf):
            yield scorecard


class Count:
    """One method for each metric, by its name."""

    def __init__(self, night, stage, fills_unplayed_rounds):
        self.stage, self.settings = stage, USUAL_POINTS | night.event["points"]
        self.sign = -1 if night.event["options"].get("lowest_wins") else 1
        self.win, self.draw, self.loss = (exact(self.settings[n]) for n in ("win", "draw", "loss"))
        self.rounds = [each for each in night.rounds if each["stage"] == stage["number"]]
        self.penalties = [each for each in night.penalties if each["stage"] == stage["number"]]
        self.matches = [
            read_match(scorecard, night.event)
            for scorecard in without_friendlies(self.rounds, stage["format_options"].get("cycles"))
            if scorecard["state"] == "finished"
        ]
        self.matches_by_entry = defaultdict(list)
        for match in self.matches:
            for entry in match.merit:
                self.matches_by_entry[entry].append(match)
        self.fills_unplayed_rounds = fills_unplayed_rounds
        # By entry: how many of its byes were only a wait for others.
        self.unpaid = {}

    def matches_of(self, entry):
        return self.matches_by_entry[entry]

    def scored(self, entry):
        return [match for match in self.matches_of(entry) if match.scores]

    def rounds_with(self, entry, kind):
        return [round_ for round_ in self.rounds if entry in round_[kind]]

    def penalty(self, entry, kind):
        return sum(exact(each[kind]) for each in self.penalties if each["entry"] == entry)

    def against(self, match, entry, other):
        own, theirs = match.merit[entry], match.merit[other]
        if entry in match.absent or own < theirs:
            return self.loss
        return self.win if own > theirs else self.draw

    def earned(self, match, entry):
        by_place = self.settings["place_points"].get(str(len(match.sides)))
        if entry in match.absent:
            return exact(by_place[-1]) if by_place else self.loss
        if not by_place:
            return mean(self.against(match, entry, other) for other in match.rivals(entry))
        order = sorted((match.merit[side[0]] for side in match.sides), reverse=True)
        places = zip(by_place, order, strict=True)
        return mean(exact(points) for points, merit in places if merit == match.merit[entry])

    def table_size(self, round_):
        sizes = [len(each["sides"]) for each in round_["scorecards"] if each["state"] != "void"]
        usual = self.stage["format_options"].get("table_size") or 2
        return usual if usual in sizes else max(sizes, default=usual)

    def level_table(self, round_):
        by_place = self.settings["place_points"].get(str(self.table_size(round_)))
        return mean(map(exact, by_place)) if by_place else self.draw

    def bye(self, round_):
        if self.settings["bye"] is not None:
            return exact(self.settings["bye"])
        is_won = self.table_size(round_) == 2 and self.stage["format"] != "drive"
        return self.win if is_won else self.level_table(round_)

    def played(self, entry):
        return sum(not match.absent for match in self.matches_of(entry))

    def points(self, entry):
        return (
            sum(self.earned(match, entry) for match in self.matches_of(entry))
            + sum(map(self.bye, self.rounds_with(entry, "byes")[self.unpaid.get(entry, 0) :]))
            + sum(map(self.level_table, self.rounds_with(entry, "rested")))
            - self.penalty(entry, "points")
        )

    def total(self, entry):
        return sum(match.scores[entry] for match in self.scored(entry))

    def score(self, entry):
        byes = len(self.rounds_with(entry, "byes")) - self.unpaid.get(entry, 0)
        byes += len(self.rounds_with(entry, "rested"))
        is_credited = self.stage["ranking"][0] == "score" and self.played(entry)
        credit = Fraction(byes * self.total(entry), self.played(entry)) if is_credited else 0
        return self.total(entry) + credit - self.sign * self.penalty(entry, "score")

    def average(self, entry):
        total, played = (
            self.total(entry) - self.sign * self.penalty(entry, "score"),
            self.played(entry),
        )
        return Fraction(total, played) if played else 0

    def difference(self, entry):
        return sum(
            match.scores[entry] - mean(match.scores[other] for other in match.rivals(entry))
            for match in self.scored(entry)
        )

    def wins(self, entry):
        return sum(
            all(match.merit[entry] > match.merit[other] for other in match.others(entry))
            for match in self.matches_of(entry)
        )

    def games(self, entry):
        return sum(
            match.games[entry] - sum(map(match.games.get, match.rivals(entry)))
            for match in self.scored(entry)
        )

    def head_to_head(self, entry, level):
        def meetings(one, other):
            return [match for match in self.matches_of(one) if other in match.others(one)]

        if not all(meetings(one, other) for one in level for other in level if one != other):
            return 0

        def among_the_level(match):
            met = [side[0] for side in match.sides if entry not in side and {*side} & {*level}]
            if met == match.rivals(entry):
                return self.earned(match, entry)
            return mean(self.against(match, entry, other) for other in met)

        return sum(map(among_the_level, self.matches_of(entry)))

    def part_in(self, round_, entry):
        """The entry's finished match, or else a word for what it did."""
        for match in self.matches_of(entry):
            if match.round == round_["number"]:
                return match
        if any(
            entry in each["entries"] for each in round_["scorecards"] if each["state"] != "void"
        ):
            return "playing"
        return next((kind for kind in ("byes", "rested") if entry in round_[kind]), "absent")

    def as_opponent(self, entry):
        """In Swiss, absences at the end of the event count as draws."""
        points = self.points(entry)
        for round_ in reversed(self.rounds if self.fills_unplayed_rounds else ()):
            part = self.part_in(round_, entry)
            if part == "absent":
                points += self.level_table(round_)
            elif part != "rested" and entry not in getattr(part, "absent", ()):
                break
        return points

    def opposition(self, entry):
        """For each round: if it was missed, its opponents' points, and those times the result."""
        own = self.points(entry)
        for match in self.matches_of(entry):
            met = {other: self.as_opponent(other) for other in match.others(entry)}
            if match.absent and self.fills_unplayed_rounds:
                met = {other: min(own, points) for other, points in met.items()}
            weighted = mean(met[other] * self.against(match, entry, other) for other in met)
            yield entry in match.absent and self.fills_unplayed_rounds, mean(met.values()), weighted
        stand_in = min(own, sum(map(self.level_table, self.rounds)))
        for round_ in self.rounds if self.fills_unplayed_rounds else ():
            worth = {"byes": self.bye(round_), "rested": self.level_table(round_), "absent": 0}
            if isinstance(part := self.part_in(round_, entry), str) and part in worth:
                yield part != "byes", stand_in, stand_in * worth[part]

    def buchholz(self, entry):
        return sum(points for _, points, _ in self.opposition(entry))

    def buchholz_cut1(self, entry):
        rounds = [(not missed, points) for missed, points, _ in self.opposition(entry)]
        return sum(points for _, points in sorted(rounds)[1:])

    def sonneborn_berger(self, entry):
        return sum(weighted for _, _, weighted in self.opposition(entry))

    def losses(self, entry):
        lost = [
            m
            for m in self.matches_of(entry)
            if entry in m.absent or m.merit[entry] < max(m.merit.values())
        ]
        return len(lost) + len(self.rounds_with(entry, "absent"))

    def missed_nothing(self, entry):
        parts = [self.part_in(round_, entry) for round_ in self.rounds]
        return not any(part == "absent" or entry in getattr(part, "absent", ()) for part in parts)
