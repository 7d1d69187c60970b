"""Clubs: their front pages, calendars and logs."""
