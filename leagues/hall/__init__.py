"""The projector, paper, and “Where do I sit?”."""
