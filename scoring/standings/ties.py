"""Ranks that results leave level."""

from collections import defaultdict
from dataclasses import replace

from scoring.records import Stage
from scoring.standings.qualifying import qualifiers
from scoring.standings.stage import Row, rank_stage


def level_rows(stage: Stage) -> list[list[Row]]:
    """The rows that results alone leave level, whether or not they have been split since."""
    undecided = tuple(replace(entrant, decider=None) for entrant in stage.entrants)
    level = defaultdict(list)
    for row in rank_stage(replace(stage, entrants=undecided)).rows:
        level[row.group, row.rank].append(row)
    return [rows for rows in level.values() if len(rows) > 1]


def is_level_at_the_cut(stage: Stage, places: int) -> bool:
    """Whether a lot would have to pick who takes the last of these places."""
    going_on = set(qualifiers(stage, places))
    fates = defaultdict(set)
    for row in rank_stage(stage).rows:
        if not row.withdrawn:
            fates[row.group, row.rank].add(row.entry in going_on)
    return any(len(each) > 1 for each in fates.values())
