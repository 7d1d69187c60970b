"""Standings of stages and whole events, as a pure function of results, byes and penalties."""

from scoring.ranking.metrics import METRICS, Metric
from scoring.standings.event import rank_event, rank_event_and_stages
from scoring.standings.qualifying import qualifiers
from scoring.standings.settings import read_points, resolve_ranking
from scoring.standings.stage import Row, Standings, rank_stage

__all__ = [
    "METRICS",
    "Metric",
    "Row",
    "Standings",
    "qualifiers",
    "rank_event",
    "rank_event_and_stages",
    "rank_stage",
    "read_points",
    "resolve_ranking",
]
