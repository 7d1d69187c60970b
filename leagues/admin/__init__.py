"""Staff pages: the back office, the scoring desk and the director's pages."""
