"""The back office: Django's admin site, limited to a user's clubs."""
