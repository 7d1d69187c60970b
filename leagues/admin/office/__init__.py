"""The back office: Django's admin, limited to a user's clubs and saving through the services."""

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group

from leagues.admin.office import clubs, events, records

__all__ = ["clubs", "events", "records"]

# Roles in clubs take the place of groups. Importing GroupAdmin has registered them.
if isinstance(admin.site.get_model_admin(Group), GroupAdmin):
    admin.site.unregister(Group)
