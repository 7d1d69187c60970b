"""Who goes on to the next stage, and as which seed."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations

from scoring.records import Stage
from scoring.standings.stage import RankedStage


def qualifiers(stage: Stage, count: int) -> list[int]:
    """The best entries still playing, strongest first. A lot decides between equals.

    With groups, the winners come first, then the runners-up, and so on. A withdrawn entry's place
    passes to the next of its group.
    """
    result = RankedStage(stage)
    lots = result.order.column("lot").values
    place: dict[int, int] = {}
    for tiers in result.groups:
        order = [e for tier in tiers for e in sorted(tier.entries, key=lambda e: -lots[e])]
        playing = [entry for entry in order if entry not in result.withdrawn]
        place |= {entry: index for index, entry in enumerate(playing)}
    if len(result.groups) < 2:
        return list(place)[:count]
    best = sorted(place, key=lambda e: (-place[e], result.merit_across_groups(e), lots[e]))
    return _keep_groups_apart(best[::-1][:count], place, result.group_of)


def _keep_groups_apart(
    seeds: list[int], place: Mapping[int, int], group_of: Mapping[int, int]
) -> list[int]:
    """Swap seeds among equal places until no swap lets group mates meet any later."""
    lines = [0]
    while len(lines) < len(seeds):
        lines = [seed for top in lines for seed in (top, 2 * len(lines) - 1 - top)]
    line_of_seed = {seed: line for line, seed in enumerate(lines)}
    line = {entry: line_of_seed[seed] for seed, entry in enumerate(seeds)}
    mates, peers = defaultdict(list), defaultdict(list)
    for entry in seeds:
        mates[group_of.get(entry)].append(entry)
        if place[entry]:
            peers[place[entry]].append(entry)

    def closeness(*entries: int) -> int:
        # Two lines meet in the round given by the highest bit in which they differ.
        return sum(
            len(lines) ** 3 >> 3 * (line[entry] ^ line[mate]).bit_length()
            for entry in entries
            for mate in mates[group_of.get(entry)]
            if mate != entry
        )

    improved = True
    while improved:
        improved = False
        for one, other in (pair for each in peers.values() for pair in combinations(each, 2)):
            before = closeness(one, other)
            line[one], line[other] = line[other], line[one]
            if closeness(one, other) < before:
                improved = True
            else:
                line[one], line[other] = line[other], line[one]
    return sorted(seeds, key=lambda entry: lines[line[entry]])
