"""Draws, changes to a round, brackets, the queue, the clock and consequences."""
