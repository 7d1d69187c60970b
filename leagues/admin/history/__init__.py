"""Staff pages for players, seasons and ratings."""
