"""Plans for drives. At a table, the first two players are partners against the last two."""
