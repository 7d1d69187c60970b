"""The games: their facts, options and scoring, their cards, and the referee."""
