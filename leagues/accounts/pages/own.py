"""One's own password and API tokens."""

from django.contrib import admin, messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues.accounts.pages import new_secrets
from leagues.accounts.pages.forms import ChangePasswordForm, TokenForm
from leagues.accounts.services import tokens
from leagues.core.names import alphabetical
from leagues.web.staff_pages import StaffRequest


@admin.site.admin_view
def account(request: StaffRequest) -> HttpResponse:
    form = TokenForm(request.POST or None)
    if form.is_valid():
        secret = tokens.issue(request.user, form.cleaned_data["label"])
        made = request.user.api_tokens.get(digest=tokens.digest(secret))
        return new_secrets.show_at(request, reverse("accounts:new_token", args=[made.pk]), secret)
    context = {
        "form": form,
        "tokens": request.user.api_tokens.all(),
        "memberships": alphabetical(
            request.user.memberships.select_related("club"), lambda each: each.club.name
        ),
    }
    return render(request, "accounts/account.html", context)


@admin.site.admin_view
def new_token(request: StaffRequest, token: int) -> HttpResponse:
    found, secret = request.user.api_tokens.filter(pk=token).first(), new_secrets.to_show(request)
    if not (found and secret):
        return redirect("accounts:account")
    return render(request, "accounts/token.html", {"token": found, "secret": secret})


@admin.site.admin_view
@require_POST
def revoke_token(request: StaffRequest, token: int) -> HttpResponse:
    tokens.revoke(request.user, token)
    messages.success(request, _("The token no longer works."))
    return redirect("accounts:account")


@admin.site.admin_view
def change_password(request: StaffRequest) -> HttpResponse:
    form = ChangePasswordForm(request.user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, _("Your password is changed. Other devices are logged out."))
        return redirect("accounts:account")
    return render(request, "accounts/password.html", {"form": form, "account": request.user})
