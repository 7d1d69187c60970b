"""Staff make, print, share and revoke personal links."""

from django.db.models import Count, Max
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games.errors import Refusal
from leagues.core.names import alphabetical
from leagues.hosting.addresses import shareable_url
from leagues.models import Club, Player
from leagues.personal.services import links
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, club_view
from leagues.web.submitting import confirmation, press, refuse

TAB = {"current_tab": "history:people"}


@club_view()
def index(request: StaffRequest, club: Club) -> HttpResponse:
    members = club.players.filter(active=True, unconfirmed=False)
    members = members.annotate(link_count=Count("links"), last_used=Max("links__last_used_on"))
    return render(request, "personal/links.html", {"members": alphabetical(members)} | TAB)


@club_view()
@require_POST
def make(request: StaffRequest, club: Club) -> HttpResponse:
    """The answer is the only place where the links ever show."""
    chosen = _ticked(request, club)
    try:
        secrets = links.issue(chosen, request.user)
    except Refusal as refusal:
        return refuse(request, refusal, reverse("personal:links", args=[club.slug]))
    addresses = (shareable_url(request, reverse("personal:link", args=[s])) for s in secrets)
    made = list(zip(chosen, addresses, strict=True))
    return render(request, "personal/new_links.html", {"made": made} | TAB)


@club_view()
@require_POST
def revoke(request: StaffRequest, club: Club) -> HttpResponse:
    chosen = _ticked(request, club)
    return press(
        request,
        lambda: links.revoke(chosen, request.user, confirm=confirmation(request)),
        reverse("personal:links", args=[club.slug]),
        gettext("Their links no longer work."),
    )


def _ticked(request: StaffRequest, club: Club) -> list[Player]:
    ids = set(map(whole_number, request.POST.getlist("players")))
    return alphabetical(player for player in club.players.all() if player.pk in ids)
