"""Staff pages for house rules and for changing an event's rules."""
