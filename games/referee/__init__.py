"""Checks every move in the record of a Schnapsen, Sixty-Six or Snapszer deal."""

from games.referee.records import REFEREED, IllegalRecord, answer_referee

__all__ = ["REFEREED", "IllegalRecord", "answer_referee"]
