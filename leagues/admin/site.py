"""The admin site. Memberships of clubs, not Django's permissions, say who may do what."""

from django.contrib.admin import AdminSite
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest
from django.urls import URLPattern, URLResolver
from django.utils.translation import gettext_lazy as _


class KibitzAdminSite(AdminSite):
    site_header = "Kibitz"
    site_title = "Kibitz"
    index_title = _("Back office")
    login_form = AuthenticationForm
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def get_urls(self) -> list[URLResolver | URLPattern]:
        """Without the two routes that look up any row by id, whichever club it belongs to."""
        unscoped = ("view_on_site", "autocomplete")
        return [url for url in super().get_urls() if getattr(url, "name", "") not in unscoped]
