"""Replays a recorded deal of Schnapsen, Sixty-Six or Snapszer card by card."""

from games.referee.records import REFEREED, IllegalRecord, answer_referee

__all__ = ["REFEREED", "IllegalRecord", "answer_referee"]
