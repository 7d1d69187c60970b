"""Parts of forms that several of the secretary's pages share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from leagues.core.names import alphabetical, name_key
from leagues.core.similar_names import similar_names
from leagues.core.wording import words
from leagues.models import Club, Team
from leagues.players.services.roster import Roster
from leagues.teams.services.pasting import PastedDivision, read_teams
from leagues.web.forms import LONGEST_PASTE, set_choices

MOST_ALIKE_SHOWN = 20


@dataclass(frozen=True)
class Reading:
    """How a paste is read, for `teams/staff/pasting.html`."""

    divisions: list[PastedDivision]
    fault: str = ""
    known_teams: Sequence[str] = ()
    alike: Sequence[tuple[str, list[str]]] = ()


class TeamsForm(forms.Form):
    ticked = forms.TypedMultipleChoiceField(
        label=_("Tick teams"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    teams = forms.CharField(
        label=_("Type or paste teams"),
        help_text=_(
            "On each line a team, its venue and its players, with semicolons between them. "
            "Rows copied from a spreadsheet work too."
        ),
        required=False,
        strip=False,
        max_length=LONGEST_PASTE,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "wrap": "off"}),
    )

    def __init__(self, data: QueryDict | None, club: Club, offered: Iterable[Team] = ()) -> None:
        super().__init__(data)
        self.club = club
        set_choices(self, "ticked", [(team.pk, team.name) for team in alphabetical(offered)])
        example = _("Crown A; The Crown; Ann Ott, Ben Roy, Cy Dunn")
        self.fields["teams"].widget.attrs["placeholder"] = example

    def chosen(self) -> dict[str, Any]:
        """As `enter_pasted` takes them."""
        return {"ticked": self.cleaned_data["ticked"], "pasted": self.cleaned_data["teams"]}

    def reading(self) -> Reading:
        try:
            divisions = read_teams((self["teams"].value() or "")[:LONGEST_PASTE])
        except Refusal as refusal:
            return Reading([], "" if self.errors else words(refusal.message))
        if not (teams := [team for division in divisions for team in division.teams]):
            return Reading([])
        roster, known = Roster(self.club), {name_key(each.name) for each in self.club.teams.all()}
        new = [name for team in teams for name in team.players if not roster.candidates(name)]
        known_teams = [team.name for team in teams if name_key(team.name) in known]
        # A venue that is spelt in two ways would be booked twice.
        venues = similar_names((each.venue for each in teams), map(str, self.club.venues.all()))
        alike = [*venues.items(), *roster.similar(new).items()]
        return Reading(divisions, "", known_teams, alike[:MOST_ALIKE_SHOWN])
