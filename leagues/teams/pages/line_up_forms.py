"""Naming a fixture's players, and signing one more on the night."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.core.names import sort_key
from leagues.core.naming import player_names
from leagues.models import LONGEST_NAME
from leagues.scorecards.display.score_sheet import ScoreSheet
from leagues.scorecards.services.editing import Change
from leagues.teams.pages.fixture_forms import FixtureForm
from leagues.teams.services import line_ups
from leagues.teams.services.line_ups import LineUp, Naming
from leagues.teams.services.squads import signed_for
from leagues.web.forms import EditForm
from leagues.web.parameters import whole_number

NOBODY = "nobody"


@dataclass(frozen=True)
class Place:
    """One side of one board, and the names of its seats' fields."""

    board: int
    side: int
    seats: list[str]


def _read(values: Sequence[str]) -> LineUp:
    if NOBODY in values:
        return []
    return [whole_number(value) for value in values if value] or None


class LineUpForm(EditForm, FixtureForm):
    title = _("Name the players")
    button = _("Save the players")
    template = "teams/fixture/line_up.html"
    is_tied_to_version = False

    def prepare(self) -> None:
        self.places: list[Place] = []
        sizes = self.fixture.event.fixture_rules.boards
        for side in (0, 1):
            choices = self._choices(side)
            for board, size in zip(self.sheet.opened.boards, sizes, strict=False):
                number, named = board.scorecard.board or 0, line_ups.line_up_of(board, side)
                place = Place(number, side, [f"seat_{number}_{side}_{n}" for n in range(size)])
                self.places.append(place)
                for seat, name in enumerate(place.seats):
                    label = f"{self.teams[side]}, {board.scorecard.board_name}"
                    self.fields[name] = forms.ChoiceField(
                        choices=choices,
                        required=False,
                        initial="" if named is None else str(named[seat]) if named else NOBODY,
                        widget=forms.Select({"aria-label": label + f" ({seat + 1})" * (size > 1)}),
                    )

    def _choices(self, side: int) -> list[tuple[object, str]]:
        opened = self.sheet.opened
        offered = signed_for(line_ups.team_at(opened, side), opened.details.date)
        offered |= {player for board in opened.boards for player in board.players[side]}
        names = player_names(offered, public=self.keeper.from_table and side != self.keeper.side)
        by_name = sorted(names.items(), key=lambda each: sort_key(each[1]))
        return [("", "–"), *by_name, (NOBODY, gettext("Nobody: give the board away"))]

    def by_team(self) -> Iterator[tuple[str, list[tuple[int, list[forms.BoundField]]]]]:
        """A captain's own comes first."""
        for side in (1, 0) if self.keeper.side else (0, 1):
            own = (place for place in self.places if place.side == side)
            yield self.teams[side], [(p.board, [self[name] for name in p.seats]) for p in own]

    def clean(self) -> None:
        for place in self.places:
            values = [self.cleaned_data.get(name, "") for name in place.seats]
            if NOBODY in values or not any(values):
                continue
            if "" in values:
                message = gettext("Name every player of this board, or give it away.")
                self.add_error(place.seats[values.index("")], message)
            elif len(set(values)) < len(values):
                self.add_error(place.seats[-1], gettext("A team names one player twice."))

    def namings(self) -> list[Naming]:
        found = (
            Naming(
                place.board,
                place.side,
                _read([self.starting_value(name) for name in place.seats]),
                _read([self.cleaned_data[name] for name in place.seats]),
            )
            for place in self.places
        )
        return [each for each in found if each.seen != each.wanted]

    def starting_value(self, name: str) -> str:
        return str(self.data.get(self.add_initial_prefix(name), self.fields[name].initial))

    def over(self, sheet: ScoreSheet) -> Self:
        """Places that were left alone here show what was saved meanwhile."""
        assert isinstance(self.data, QueryDict)
        data, own = self.data.copy(), {(each.board, each.side) for each in self.namings()}
        fresh = type(self)(self.keeper, sheet)
        for place in fresh.places:
            for name in place.seats:
                data[self.add_initial_prefix(name)] = fresh.fields[name].initial
                if (place.board, place.side) not in own:
                    data[name] = fresh.fields[name].initial
        return type(self)(self.keeper, sheet, data)

    def save(self, change: Change) -> None:
        if namings := self.namings():
            line_ups.name_line_ups(self.fixture, namings, change)


class SigningForm(FixtureForm):
    title = button = _("Sign a player")
    about = _("For someone who is in no team yet. They join the squad.")
    done = _("Signed. Now put them on a board.")
    is_tied_to_version = False

    name = forms.CharField(label=_("Full name"), max_length=LONGEST_NAME)

    def prepare(self) -> None:
        side = self.keeper.side
        self.fields["team"] = self.choose_team(
            forms.TypedChoiceField,
            gettext("Team"),
            coerce=int,
            widget=forms.RadioSelect,
            initial=None if side is None else self.sheet.opened.entries[side],
        )

    def save(self, change: Change) -> str:
        side = self.sheet.opened.entries.index(self.cleaned_data["team"])
        line_ups.sign_on_the_night(self.fixture, side, self.cleaned_data["name"], change)
        return self.keeper.url("fixture", "line-up")
