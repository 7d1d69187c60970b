"""An owner's pages: who is on the staff, invitations and forgotten passwords."""

import segno
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.errors import Refusal
from leagues.accounts.pages import new_secrets
from leagues.accounts.pages.forms import InvitationForm, RoleForm
from leagues.accounts.services import links, staff
from leagues.accounts.services.tokens import digest
from leagues.core.access import has_role
from leagues.core.wording import words
from leagues.hosting.addresses import shareable_url
from leagues.models import Club, Role
from leagues.web.staff_pages import StaffRequest, club_view


@club_view(Role.OWNER)
def overview(request: StaffRequest, club: Club) -> HttpResponse:
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        return _go_to_link(request, links.invite(request.user, club, **form.cleaned_data))
    context = {
        "form": form,
        "members": club.memberships.select_related("user").order_by("user__username"),
        "invitations": [(link, links.still_holds(link)) for link in links.unused_invitations(club)],
    }
    return render(request, "accounts/staff.html", context)


@club_view(Role.OWNER)
def member(request: StaffRequest, club: Club, member: int) -> HttpResponse:
    chosen = get_object_or_404(club.memberships, pk=member)
    action = request.POST.get("action")
    form = RoleForm(request.POST if action == "role" else None, initial={"role": chosen.role})
    try:
        if action == "password":
            return _go_to_link(request, links.for_new_password(request.user, chosen))
        if action == "remove":
            staff.remove(chosen, request.user)
            return _done(request, _("%(name)s is no longer on the staff.") % {"name": chosen.user})
        if form.is_valid():
            staff.change_role(chosen, Role(form.changes().get("role", chosen.role)), request.user)
            return _done(request, _("The role is saved."))
    except Refusal as refusal:
        messages.error(request, words(refusal.message))
    context = {
        "form": form,
        "member": chosen,
        "may_reset": staff.may_reset_password(request.user, chosen.user),
        "current_tab": "accounts:staff",
    }
    return render(request, "accounts/member.html", context)


@club_view(Role.OWNER)
def new_link(request: StaffRequest, club: Club, link: int) -> HttpResponse:
    context: dict[str, object] = {"current_tab": "accounts:staff"}
    found = club.links.filter(pk=link).first()
    if found and links.still_holds(found):
        context["link"] = found
        if secret := new_secrets.to_show(request):
            url = shareable_url(request, reverse("accounts:link", args=[secret]))
            picture = segno.make_qr(url).svg_data_uri(scale=6, light="white")
            context |= {"url": url, "picture": picture}
    return render(request, "accounts/link.html", context)


@club_view(Role.OWNER)
@require_POST
def withdraw(request: StaffRequest, club: Club, link: int) -> HttpResponse:
    links.withdraw(club, link)
    return _done(request, _("The invitation no longer works."))


def _done(request: StaffRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    if has_role(request.user, request.club.pk, Role.OWNER):
        return redirect("accounts:staff", request.club.slug)
    return redirect("staff:home")


def _go_to_link(request: StaffRequest, secret: str) -> HttpResponse:
    made = request.club.links.get(digest=digest(secret))
    path = reverse("accounts:new_link", args=[request.club.slug, made.pk])
    return new_secrets.show_at(request, path, secret)
