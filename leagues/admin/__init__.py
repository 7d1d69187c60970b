"""Staff pages: the back office, the scoring desk and the director's pages."""

from leagues.admin import office

__all__ = ["office"]
