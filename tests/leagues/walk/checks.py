"""What must hold at any moment."""

from itertools import combinations

from pytest import approx

from scoring.formats.registry import FORMATS
from tests.leagues.walk.count import LOWER_IS_BETTER, Count
from tests.leagues.walk.night import placed_in


def check_all(director):
    night, counts = director.night, []
    check_nothing_is_lost(night, director.written)
    for stage in night.stages[: night.stage["number"]]:
        format = FORMATS[stage["format"]]
        rows = published(director, f"stages/{stage['number']}/standings/")
        count = Count(night, stage, format.fills_unplayed_rounds)
        if format.meets_everyone:
            allow_for_waiting(count, rows)
        for row in rows:
            check_figures(row, [count])
        for group in {row["group"] for row in rows}:
            members = [row for row in rows if row["group"] == group]
            check_ranks_are_shared(members)
            if format.values_places and stage["ranking"][0] == "keizer":
                scores = [row["metrics"]["keizer"] for row in members]
                assert scores == sorted(scores, reverse=True)
            elif format.follows_ranking:
                check_order(count, members, format)
        if format.counts_lives:
            check_lives(count, rows, director.rebought)
        if format.eliminates and night.event["finished"] and not director.ended_by_hand:
            check_survivors_lead(count, rows)
        counts.append((count, {row["entry"] for row in rows}))
    check_overall(night, counts, published(director, "standings/"), rows)


def published(director, route):
    standings = director.api.get(director.path + route)
    assert not standings["stale"]
    return standings["rows"]


def check_nothing_is_lost(night, written):
    for scorecard in night.scorecards("playing", "finished"):
        expected = written.get(scorecard["id"], {})
        assert {name: scorecard[name] for name in expected} == expected
    for round_ in night.rounds:
        if FORMATS[night.stages[round_["stage"] - 1]["format"]].has_draw:
            assert len(placed_in(round_)) == len(set(placed_in(round_))), "Placed twice."


def same(figure, counted):
    return figure == approx(float(counted), abs=1e-4)


def allow_for_waiting(count, rows):
    """In a round robin a bye may be only a wait. The count takes how many were from the page."""
    for row in rows:
        entry = row["entry"]
        for unpaid in range(len(count.rounds_with(entry, "byes")) + 1):
            count.unpaid[entry] = unpaid
            if all(same(row["metrics"][m], getattr(count, m)(entry)) for m in ("points", "score")):
                break


def check_figures(row, counts, metrics=None):
    entry = row["entry"]
    assert row["played"] == sum(count.played(entry) for count in counts)
    for metric in metrics or sorted(row["metrics"].keys() - {"head_to_head", "lot", "keizer"}):
        counted = sum(getattr(count, metric)(entry) for count in counts)
        assert same(row["metrics"][metric], counted), f"{metric} should be {counted} in {row}"


def check_ranks_are_shared(rows):
    ranks = [row["rank"] for row in rows]
    assert ranks == [1 + sum(other < rank for other in ranks) for rank in sorted(ranks)]


def check_order(count, rows, format):
    """By the metrics among those who were always there. Who never was comes after them."""
    ranks = {row["entry"]: row["rank"] for row in rows}
    there = [
        e for e in ranks if count.played(e) and (count.missed_nothing(e) or not format.has_draw)
    ]
    merits = {entry: [] for entry in there}
    is_whole = True
    for metric in count.stage["ranking"]:
        if metric == "head_to_head" and len(there) < len(ranks):
            is_whole = False
            break
        earlier = {entry: list(merit) for entry, merit in merits.items()}
        for entry in there:
            if metric == "head_to_head":
                value = count.head_to_head(
                    entry, [e for e in there if earlier[e] == earlier[entry]]
                )
            else:
                value = getattr(count, metric)(entry)
            merits[entry].append(value * count.sign if metric in LOWER_IS_BETTER else value)
    tables = [each for round_ in count.rounds for each in round_["scorecards"]]
    playing = [e for each in tables if each["state"] == "playing" for e in each["entries"]]
    turns = {e: (count.played(e), 0 if format.has_draw else playing.count(e)) for e in there}
    for one, other in combinations(there, 2):
        if count.sign < 0 and turns[one] != turns[other]:
            continue  # Low totals from different numbers of matches do not compare.
        assert merits[one] >= merits[other], f"{one} is ahead of {other}: {merits}"
        if is_whole:
            assert (merits[one] == merits[other]) == (ranks[one] == ranks[other]), (merits, ranks)
    for entry in ranks:
        parts = [count.part_in(round_, entry) for round_ in count.rounds]
        if (
            all(part == "absent" or entry in getattr(part, "absent", ()) for part in parts)
            and format.has_draw
        ):
            assert all(ranks[other] < ranks[entry] for other in there), f"{entry} never came."


def check_lives(count, rows, rebought):
    options = count.stage["format_options"]
    for row in rows:
        left = options["lives"] - count.losses(row["entry"])
        bought = options["rebuy_lives"] if row["entry"] in rebought and left <= 0 else 0
        assert row["lives"] in (max(left, 0), max(left + bought, 0)), row


def check_survivors_lead(count, rows):
    """Whoever won the last match is not behind anyone beaten in it."""
    ranks = {row["entry"]: row["rank"] for row in rows if not row["withdrawn"]}
    for match in count.matches:
        for one, other in combinations(ranks.keys() & match.merit.keys(), 2):
            if match is count.matches_of(one)[-1] is count.matches_of(other)[-1]:
                better, worse = sorted((one, other), key=match.merit.get, reverse=True)
                if match.merit[better] > match.merit[worse]:
                    assert ranks[better] <= ranks[worse], f"{better} beat {worse}: {ranks}"


def check_overall(night, counts, rows, last_stage):
    assert sorted(row["entry"] for row in rows) == sorted(night.ids())
    for row in rows:
        # A penalty stays with its stage, also if a correction takes the entry out of that.
        own = [count for count, entries in counts if row["entry"] in entries]
        check_figures(row, own, ("points", "score"))
    ranks = {row["entry"]: row["rank"] for row in rows}
    went_on = {row["entry"] for row in last_stage}
    behind = [rank for entry, rank in ranks.items() if entry not in went_on]
    for row in last_stage:
        assert not row["played"] or all(ranks[row["entry"]] < rank for rank in behind)
