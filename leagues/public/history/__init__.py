"""Public seasons, ratings, player pages and records."""
