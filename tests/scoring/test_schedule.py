from collections import Counter, defaultdict
from datetime import date, timedelta
from itertools import combinations, count, islice, pairwise
from random import Random

import pytest

from games.errors import Refusal
from scoring.schedule import planner
from scoring.schedule.days import Rhythm
from scoring.schedule.planner import Division, plan_season
from scoring.schedule.promotion import Finish, propose

MONDAYS = Rhythm(date(2027, 9, 6), skip={date(2027, 10, 25)})


def divisions_of(*sizes, cycles=2, first=1):
    numbers = count(first)
    return [Division(tuple(islice(numbers, size)), cycles) for size in sizes]


def in_pubs(teams, pubs, seed=0):
    """Two teams to each pub."""
    chosen = Random(seed).sample(list(teams), 2 * pubs)
    return {team: index // 2 for index, team in enumerate(chosen)}


def home_days(schedule, venues):
    days = defaultdict(list)
    for match_day in (each for division in schedule.divisions for each in division):
        for home, _ in match_day.matches:
            if home in venues:
                days[venues[home]].append(match_day.day)
    return days


def check(divisions, schedule, venues, taken=None):
    """Every promise, counted afresh. Returns the days and venues that are booked twice."""
    for division, days in zip(divisions, schedule.divisions, strict=True):
        teams, length = division.teams, division.cycle_rounds
        assert len(days) == length * division.cycles
        assert [each.day for each in days] == sorted({each.day for each in days})
        for each in days:
            assert sorted([*sum(each.matches, ()), *each.free]) == sorted(teams)
        cycles = [
            [match for each in days[start : start + length] for match in each.matches]
            for start in range(0, len(days), length)
        ]
        assert sorted(map(sorted, cycles[0])) == sorted(map(list, combinations(teams, 2)))
        for earlier, later in pairwise(cycles):
            assert sorted(later) == sorted(match[::-1] for match in earlier)
        for team in teams:
            played = [match for cycle in cycles for match in cycle if team in match]
            run = "".join("HA"[match.index(team)] for match in played)
            assert abs(run.count("H") - run.count("A")) <= 1
            assert len(teams) == 4 or not ("HHH" in run or "AAA" in run)
    twice = {
        (day, venue)
        for venue, days in home_days(schedule, venues).items()
        for day, times in Counter(days).items()
        if times > 1 or day in (taken or {}).get(venue, ())
    }
    assert twice == {(clash.day, clash.venue) for clash in schedule.clashes}
    return twice


@pytest.mark.parametrize("size", range(2, 21))
def test_a_division_keeps_every_promise_though_all_its_teams_share_venues(size):
    for cycles in (1, 2, 3, 4):
        divisions = divisions_of(size, cycles=cycles)
        venues = in_pubs(divisions[0].teams, size // 2, cycles)
        schedule = plan_season(divisions, MONDAYS, size, venues=venues)
        assert not check(divisions, schedule, venues)
        assert [each.day for each in schedule.divisions[0]] == MONDAYS.days(
            divisions[0].cycle_rounds * cycles
        )


@pytest.mark.parametrize("seed", range(12))
def test_divisions_of_any_sizes_share_venues(seed, monkeypatch):
    monkeypatch.setattr(planner, "MENDING_STEPS", 500)
    random = Random(seed)
    sizes = [random.randint(4, 20) for _ in range(random.randint(2, 4))]
    divisions = divisions_of(*sizes)
    venues = in_pubs(range(1, sum(sizes) + 1), sum(sizes) // 4, seed)
    assert not check(divisions, plan_season(divisions, MONDAYS, seed, venues=venues), venues)


def test_a_large_league_in_which_every_team_shares_a_venue():
    divisions, venues = divisions_of(*[10] * 13), in_pubs(range(1, 131), 65)
    schedule = plan_season(divisions, MONDAYS, 1, venues=venues)
    assert not check(divisions, schedule, venues)
    assert not any(schedule.pauses)


@pytest.mark.parametrize(
    ("first", "second", "shared"), [(10, 10, 10), (9, 10, 9), (7, 7, 7), (8, 6, 3), (6, 8, 3)]
)
def test_a_division_fits_around_the_home_days_of_another(first, second, shared):
    earlier, later = divisions_of(first), divisions_of(second, first=101)
    venues = {start + pub: pub for pub in range(shared) for start in (1, 101)}
    taken = home_days(plan_season(earlier, MONDAYS, 1, venues=venues), venues)
    schedule = plan_season(later, MONDAYS, 2, venues=venues, taken=taken)
    assert not check(later, schedule, venues, taken)


@pytest.mark.parametrize(("size", "cycles"), [(4, 2), (6, 2), (7, 3), (8, 1)])
def test_three_teams_at_one_venue_clash_and_the_other_promises_hold(size, cycles, monkeypatch):
    monkeypatch.setattr(planner, "MENDING_STEPS", 2000)
    divisions, venues = divisions_of(size, cycles=cycles), dict.fromkeys((1, 2, 3), 0)
    schedule = plan_season(divisions, MONDAYS, 1, venues=venues)
    assert check(divisions, schedule, venues)
    assert all(len(clash.teams) > 1 and {*clash.teams} <= {1, 2, 3} for clash in schedule.clashes)


def test_the_seed_decides():
    plans = [plan_season(divisions_of(8, 7), MONDAYS, seed) for seed in (1, 1, 2)]
    assert plans[0] == plans[1] != plans[2]


def test_skipped_days_keep_the_rhythm():
    first = date(2027, 12, 6)
    rhythm = Rhythm(first, 14, [date(2027, 12, 20), date(2027, 12, 25)])
    assert rhythm.days(3) == [first, first + timedelta(28), first + timedelta(42)]
    assert rhythm.idle_skips() == [date(2027, 12, 25)]
    with pytest.raises(Refusal):
        Rhythm(date(9999, 12, 1)).days(10)


def table(*teams, ranks=None, gone=()):
    ranks = ranks or range(1, len(teams) + 1)
    return [Finish(team, rank, team in gone) for team, rank in zip(teams, ranks, strict=True)]


def test_the_last_go_down_and_the_first_go_up():
    proposal = propose([table(1, 2, 3, 4), table(5, 6, 7, 8, 9), table(10, 11, 12)], 2)
    assert proposal.levels == {
        **dict.fromkeys((1, 2, 5, 6), 0),
        **dict.fromkeys((3, 4, 7, 8, 10), 1),
        **dict.fromkeys((9, 11, 12), 2),
    }
    assert not proposal.ties


def test_a_withdrawal_saves_a_team_and_a_tie_on_the_line_is_named():
    tables = [table(1, 2, 3, 4, gone={2}), table(5, 6, 7, 8, ranks=(1, 2, 2, 4))]
    proposal = propose(tables, 2)
    assert proposal.levels == {1: 0, 2: None, 3: 0, 4: 1, 5: 0, 6: 0, 7: 1, 8: 1}
    assert proposal.ties == ((6, 7),)
