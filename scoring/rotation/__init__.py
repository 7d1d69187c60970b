"""Seating plans in which people meet as few times as possible. `planner` is the way in."""
