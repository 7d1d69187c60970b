"""The admin site. Memberships of clubs, not Django's permissions, say who may do what."""


from django.contrib.admin import AdminSite
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _


class KibitzAdminSite(AdminSite):
    site_header = "Kibitz"
    site_title = "Kibitz"
    index_title = _("Back office")
    login_form = AuthenticationForm
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active
