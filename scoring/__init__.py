"""Competition arithmetic: matches, standings, draws, seasons and ratings."""
