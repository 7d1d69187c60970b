"""Seasons, ratings and careers: working them out, and reading them back."""
