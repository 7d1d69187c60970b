"""A league season: who is at home to whom on which day, and who changes division after it."""
