"""What happened in a deal, and what it is worth."""
