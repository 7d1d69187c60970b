"""A director's pages: set-up, entries, rounds, stages and settings."""
