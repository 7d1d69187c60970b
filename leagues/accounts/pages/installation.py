"""Handing the installation over."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues.accounts.pages.forms import SuccessorForm
from leagues.accounts.services import superusers
from leagues.web.staff_pages import StaffRequest, superuser_view
from leagues.web.submitting import posted, press, submit


@superuser_view
def overview(request: StaffRequest) -> HttpResponse:
    form = SuccessorForm(posted(request))

    def appoint() -> None:
        superusers.appoint(form.cleaned_data["username"].username, request.user)

    done = _("They now run this installation too. To hand it over for good, step down.")
    context = {
        "form": form,
        "superusers": superusers.current(),
        "has_candidates": superusers.candidates().exists(),
    }
    return submit(request, [form], appoint, request.path, done) or render(
        request, "accounts/installation.html", context
    )


@superuser_view
@require_POST
def dismiss(request: StaffRequest, account: int) -> HttpResponse:
    chosen = get_object_or_404(superusers.current(), pk=account)
    return press(
        request,
        lambda: superusers.dismiss(chosen, request.user),
        reverse("accounts:installation"),
        _("%(name)s no longer runs this installation, and keeps only their roles in clubs.")
        % {"name": chosen},
        then=reverse("accounts:account") if chosen == request.user else "",
    )
