"""A club's packs, and which table has which."""
