"""The pages behind one-time links."""

from typing import cast

from axes.utils import reset as lift_lock
from django.contrib import auth
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from leagues.accounts.pages.forms import FirstClubForm, NewAccountForm, NewPasswordForm
from leagues.accounts.services import links
from leagues.models import OneTimeLink, User
from leagues.web.submitting import posted, submit


@never_cache
def follow(request: HttpRequest, secret: str) -> HttpResponse:
    link = links.find(secret)
    if link is None:
        return render(request, "accounts/dead_link.html", status=404)
    pages = {"setup": _set_up, "invitation": _accept_invitation, "password": _choose_password}
    return pages[link.purpose](request, link)


def _set_up(request: HttpRequest, link: OneTimeLink) -> HttpResponse:
    form, club_form = NewAccountForm(posted(request)), FirstClubForm(posted(request))

    def create() -> str:
        user, club = form.save(commit=False), club_form.club()
        links.set_up(link, user, club)
        _log_in(request, user)
        if club_form.brings_file:
            return reverse("sheets:upload_club")
        return reverse("staff:club", args=[club.slug]) if club else reverse("staff:home")

    context = {"form": form, "club_form": club_form}
    return submit(request, [club_form, form], create) or render(
        request, "accounts/set_up.html", context
    )


def _accept_invitation(request: HttpRequest, link: OneTimeLink) -> HttpResponse:
    known = request.user if isinstance(request.user, User) else None
    form = Form(posted(request)) if known else NewAccountForm(posted(request))

    def accept() -> str:
        assert link.club
        user = known or cast(NewAccountForm, form).save(commit=False)
        links.accept_invitation(link, user)
        _log_in(request, user)
        return reverse("staff:club", args=[link.club.slug])

    context = {"form": form, "link": link}
    return submit(request, [form], accept) or render(request, "accounts/invitation.html", context)


def _choose_password(request: HttpRequest, link: OneTimeLink) -> HttpResponse:
    assert link.account
    form = NewPasswordForm(link.account, posted(request))

    def choose() -> None:
        user = links.set_password(link, form.cleaned_data["new_password1"])
        lift_lock(username=user.username)
        _log_in(request, user)

    context = {"form": form, "account": link.account}
    chosen = submit(request, [form], choose, reverse("staff:home"))
    return chosen or render(request, "accounts/password.html", context)


def _log_in(request: HttpRequest, user: User) -> None:
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
