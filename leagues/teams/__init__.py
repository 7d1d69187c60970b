"""Team leagues: teams and their squads, divisions, and fixtures."""
