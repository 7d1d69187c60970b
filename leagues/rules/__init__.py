"""House rules, changing an event's rules, and rule sheets."""
