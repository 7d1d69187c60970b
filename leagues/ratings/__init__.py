"""Ratings, careers and records."""
