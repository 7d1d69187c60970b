"""Importing this registers every list of the back office."""

from django.contrib import admin
from django.contrib.auth.models import Group

from leagues.admin import clubs, events, records

__all__ = ["clubs", "events", "records"]

admin.site.unregister(Group)  # Roles in clubs take the place of groups.
