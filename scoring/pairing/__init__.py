"""Who meets whom in one round, given who has met before."""
