"""Who goes up and down, and setting up the season that follows."""

import re
from itertools import groupby

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.models import LONGEST_NAME, LeagueSeason
from leagues.teams.pages.seasons import season_address, season_view
from leagues.teams.services.divisions import divisions_of
from leagues.teams.services.next_season import (
    MOST_PLACES,
    USUAL_PLACES,
    Move,
    propose_moves,
    start_next_season,
)
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest
from leagues.web.submitting import confirmation, posted, submit

LEAVES = 0


class NextSeasonForm(forms.Form):
    name = forms.CharField(label=_("Name of the next season"), max_length=LONGEST_NAME)

    def __init__(self, data: QueryDict | None, season: LeagueSeason, moves: list[Move]) -> None:
        super().__init__(data, initial={"name": _years_later(season.name)})
        self.moves = moves
        levels = [(each.level, each.event.name) for each in divisions_of(season) if each.level]
        choices = [*levels, (LEAVES, gettext("Leaves the league"))]
        for move in moves:
            self.fields[f"team_{move.team.pk}"] = forms.TypedChoiceField(
                label=move.team.name,
                choices=[("", gettext("Choose…")), *choices] if move.is_tied else choices,
                coerce=int,
                initial=None if move.is_tied else move.to or LEAVES,
            )

    def by_division(self) -> list[tuple[str, list[tuple[Move, forms.BoundField]]]]:
        return [
            (division.event.name, [(move, self[f"team_{move.team.pk}"]) for move in own])
            for division, own in groupby(self.moves, key=lambda move: move.division)
        ]

    def levels(self) -> dict[int, int | None]:
        return {m.team.pk: self.cleaned_data[f"team_{m.team.pk}"] or None for m in self.moves}


def _years_later(name: str) -> str:
    """After "2026/27" comes "2027/28". A name without a number is left to the secretary."""
    later = re.sub("[0-9]{1,4}", lambda n: str(int(n[0]) + 1).zfill(len(n[0])), name)
    return "" if later == name else later


@season_view()
def next_season(request: StaffRequest, season: LeagueSeason) -> HttpResponse:
    places = min(whole_number(request.GET.get("places"), USUAL_PLACES), MOST_PLACES)
    form = NextSeasonForm(posted(request), season, propose_moves(season, places))

    def start() -> str:
        name, confirm = form.cleaned_data["name"], confirmation(request)
        following = start_next_season(
            season, name, request.user, places=places, levels=form.levels(), confirm=confirm
        )
        return season_address(following)

    done = gettext("The next season is set up. Add any new teams, and then draw its schedule.")
    context = {"season": season, "form": form, "places": places, "most_places": MOST_PLACES}
    return submit(request, [form], start, done=done) or render(
        request, "teams/staff/next_season.html", context
    )
