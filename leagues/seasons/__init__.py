"""Seasons and their tables."""
