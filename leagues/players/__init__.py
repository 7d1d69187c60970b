"""A club's players: adding, changing, merging and forgetting them."""
