"""The back office: Django's admin, limited to a user's clubs and saving through the services."""

from leagues.admin.office import clubs, events, records

__all__ = ["clubs", "events", "records"]
