"""For each layout, the ways in which a table could have it, and what speaks for each."""
