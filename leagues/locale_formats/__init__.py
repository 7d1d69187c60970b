"""Local ways of writing dates, where they differ from Django's."""
