"""One team: its name and venue, its squad, and its captain's link."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.messages import say
from leagues.clubs.services import lock_club
from leagues.core.names import alphabetical, sort_key
from leagues.hosting.addresses import shareable_url
from leagues.models import LONGEST_NAME, Club, Signing, Team
from leagues.players.services.roster import Roster
from leagues.scorecards.services.captain_links import team_path
from leagues.teams.services import squads, teams
from leagues.teams.services.pasting import split_names
from leagues.teams.services.set_up import sign_named
from leagues.web.forms import EditForm, set_choices
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, club_view
from leagues.web.submitting import press, submit


class DetailsForm(EditForm, forms.Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    venue = forms.CharField(
        label=_("Venue"),
        help_text=_("Home fixtures that are still to play move with the team."),
        max_length=LONGEST_NAME,
        required=False,
        widget=forms.TextInput({"list": "venues"}),
    )
    address = forms.CharField(label=_("Address of the venue"), max_length=200, required=False)


class SigningForm(forms.Form):
    member = forms.TypedChoiceField(
        label=_("A member"), coerce=int, empty_value=None, required=False
    )
    players = forms.CharField(
        label=_("Or names, one on each line"),
        required=False,
        max_length=squads.LARGEST_SQUAD * LONGEST_NAME,
        widget=forms.Textarea({"rows": 3, "spellcheck": "false"}),
    )


class TransferForm(forms.Form):
    player = forms.TypedChoiceField(label=_("Player"), coerce=int)
    team = forms.TypedChoiceField(label=_("To the team"), coerce=int)


class TeamPage:
    def __init__(self, request: StaffRequest, team: Team) -> None:
        self.request, self.team, club = request, team, request.club
        self.address = reverse("teams:team", args=[club.slug, team.pk])
        self.squad = sorted(squads.squad_of(team), key=lambda player: sort_key(str(player)))
        data = {request.POST.get("form"): request.POST}
        venue = {"venue": team.venue.name, "address": team.venue.address} if team.venue else {}
        self.details = DetailsForm(data.get("details"), initial={"name": team.name, **venue})
        self.signing, self.transfer = (
            SigningForm(data.get("sign")),
            TransferForm(data.get("transfer")),
        )
        signed = Signing.objects.filter(team__club=club, left=None)
        team_of = dict(signed.values_list("player", "team__name"))
        others = club.players.filter(active=True, forgotten=False).exclude(
            pk__in=[player.pk for player in self.squad]
        )
        members = [
            (p.pk, f"{p} ({team_of[p.pk]})" if p.pk in team_of else str(p))
            for p in alphabetical(others)
        ]
        set_choices(self.signing, "member", [("", "–"), *members])
        set_choices(self.transfer, "player", [("", "–"), *((p.pk, str(p)) for p in self.squad)])
        rivals = [(each.pk, each.name) for each in alphabetical(club.teams.exclude(pk=team.pk))]
        set_choices(self.transfer, "team", [("", "–"), *rivals])

    @transaction.atomic
    def save_details(self) -> None:
        changes, actor = self.details.changes(), self.request.user
        address = changes.pop("address", None)
        # A copy, so that the page does not show a name that was refused.
        team = teams.update_team(Team.objects.get(pk=self.team.pk), actor, **changes)
        if address is not None and team.venue:
            teams.save_venue(team.venue, actor, {"address": address})
        elif address:
            raise Refusal(say("address_needs_venue", "Name the venue too."), "venue")

    @transaction.atomic
    def sign(self) -> None:
        given, actor = self.signing.cleaned_data, self.request.user
        names = split_names(given["players"].splitlines())
        if not (names or given["member"]):
            raise Refusal(say("nobody_to_sign", "Choose a member or type a name."), "players")
        lock_club(self.team.club_id)
        squads.sign_players(self.team, [given["member"]] if given["member"] else [], actor)
        sign_named(self.team, names, actor, Roster(self.request.club))

    def move_player(self) -> None:
        given = self.transfer.cleaned_data
        new = get_object_or_404(self.request.club.teams, pk=given["team"])
        squads.transfer_player(given["player"], self.team, new, self.request.user)


@club_view()
def team(request: StaffRequest, club: Club, team: int) -> HttpResponse:
    page = TeamPage(request, get_object_or_404(club.teams, pk=team))
    for form, action, done in (
        (page.details, page.save_details, gettext("Saved.")),
        (page.signing, page.sign, gettext("Signed.")),
        (page.transfer, page.move_player, gettext("Transferred. What they played stays as it is.")),
    ):
        if form.is_bound and (response := submit(request, [form], action, page.address, done)):
            return response
    entries = page.team.entries.order_by("-event__date", "-event_id")
    context = {
        "page": page,
        "team": page.team,
        "venues": alphabetical(club.venues.all()),
        "entries": entries.select_related("event__division__season__league"),
        "link": shareable_url(request, team_path(page.team)),
        "current_tab": "teams:leagues",
    }
    return render(request, "teams/staff/team.html", context)


@club_view()
def act(request: StaffRequest, club: Club, team: int) -> HttpResponse:
    row, user = get_object_or_404(club.teams, pk=team), request.user
    player = whole_number(request.POST.get("player"))
    actions: dict[str | None, tuple[Callable[[], Any], str]] = {
        "release": (lambda: squads.release_player(row, player, user), gettext("Released.")),
        "renew": (
            lambda: teams.renew_captains_link(row, user),
            gettext("This is the new link. The old one no longer works."),
        ),
        "delete": (lambda: teams.delete_team(row, user), gettext("The team is deleted.")),
    }
    if (name := request.POST.get("action")) not in actions:
        raise Http404
    (action, done), back = actions[name], reverse("teams:team", args=[club.slug, team])
    then = reverse("teams:leagues", args=[club.slug]) if name == "delete" else ""
    return press(request, action, back, done, then=then)
