"""The form for a table that hands in only its result."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.errors import Refusal
from leagues.scorecards.display.score_sheet import ScoreSheet
from leagues.scorecards.pages.forms.inputs import ScoreForm
from scoring.results import games_of
from scoring.sheet import as_written

MOST_GAME_ROWS = 25


@dataclass(frozen=True)
class Group:
    """A number for each side: one game's totals, or the games won."""

    title: str
    inputs: list[tuple[str, forms.BoundField]]


def result_kinds(sheet: ScoreSheet, *, from_table: bool) -> dict[str, str]:
    if sheet.scorecard.is_fixture:
        return {}
    kinds = {"totals": _("Scores")}
    if sheet.several_games or "games" in (sheet.scorecard.result or {}):
        kinds["games"] = _("Games won")
    kinds["winners"] = _("Winner only")
    if not from_table:
        kinds["absent"] = _("Walkover")
    return kinds


class ResultForm(ScoreForm):
    """`values` is the result as `save_result` takes it."""

    def __init__(self, sheet: ScoreSheet, kind: str, data: QueryDict | None = None) -> None:
        super().__init__(sheet, data)
        self.kind = kind
        self.values: dict[str, Any] = {}
        self.titles: dict[str, str] = {}
        sides = range(len(self.names))
        if kind == "totals":
            self._add_games()
        elif kind == "games":
            self.titles["games"] = _("Games won")
            self.add_numbers("games", _("Games won"), 0, sides)
        else:
            self.fields[kind] = forms.TypedMultipleChoiceField(
                label=_("Who won?") if kind == "winners" else _("Who did not turn up?"),
                choices=list(enumerate(self.names)),
                coerce=int,
                widget=forms.CheckboxSelectMultiple,
                error_messages={"required": _("Choose at least one.")},
            )
        if self.titles and data is None and not sheet.scorecard.result:
            # At once, before any script has loaded: the scorer is already typing.
            next(iter(self.fields.values())).widget.attrs["autofocus"] = True
        if kind != "absent":
            self.fields["time_called"] = forms.BooleanField(
                label=_("Time was called before the end"), required=False
            )
        self._fill(sheet.scorecard.result or {})

    def _add_games(self) -> None:
        sides = len(self.names)
        longest = min((self.rules.options["wins"] - 1) * sides + 1, MOST_GAME_ROWS)
        least = -1 if self.rules.game.come_and_go or self._can_go_negative() else 0
        for game in range(1, max(longest, len(self.sheet.games)) + 1):
            title = _("Game %(number)s") % {"number": game} if longest > 1 else _("Final score")
            self.titles[f"game{game}"] = title
            self.add_numbers(f"game{game}", title, least, range(sides))
        if self.sheet.counts_down:
            self.fields["counted_up"] = forms.BooleanField(
                label=_("This slip counts up from 0"), required=False
            )

    def _can_go_negative(self) -> bool:
        try:
            self.rules.game.check_totals([-1, 1] + [0] * (len(self.names) - 2), self.rules.options)
        except Refusal:
            return False
        return True

    def _fill(self, stored: dict[str, Any]) -> None:
        if self.kind not in stored:
            return
        self.initial["time_called"] = stored.get("time_called", False)
        if self.kind == "games":
            self.set_numbers("games", stored["games"])
        elif self.kind != "totals":
            self.initial[self.kind] = stored[self.kind]
        else:
            games = games_of(stored["totals"])
            # Counted down, 8 and 9 would both read 0 and be saved as 7.
            counted_up = not self.sheet.counts_down or (
                max(map(max, games)) > self.rules.options["target"]
            )
            self.initial["counted_up"] = counted_up
            for name, totals in zip(self.titles, games, strict=False):
                written = totals if counted_up else [as_written(n, self.rules) for n in totals]
                self.set_numbers(name, written)

    def clean(self) -> None:
        if self.errors:
            return
        if self.kind == "totals":
            given: Any = self._read_games()
        elif self.kind == "games":
            given = self.numbers("games")
        elif self.kind == "absent":
            given = [
                entry
                for side in self.cleaned_data["absent"]
                for entry in self.sheet.opened.sides[side]
            ]
        else:
            given = self.cleaned_data["winners"]
        self.values = {self.kind: given, "time_called": self.cleaned_data.get("time_called", False)}

    @property
    def is_counted_down(self) -> bool:
        return "counted_up" in self.fields and not self["counted_up"].value()

    def _read_games(self) -> list[Any]:
        typed = [name for name in self.titles if any(n is not None for n in self.numbers(name))]
        games = [self._read_game(name) for name in typed or ["game1"]]
        return games if len(games) > 1 else games[0]

    def _read_game(self, name: str) -> list[int | None]:
        written, target = self.numbers(name), self.rules.options["target"]
        for side, number in enumerate(written):
            if number is None and not self.rules.game.come_and_go:
                self.add_error(f"{name}_{side}", _("Enter a number."))
            elif self.is_counted_down and number is not None and not 0 <= number <= target:
                message = _("Counted down, a score is between 0 and %(target)s.")
                self.add_error(f"{name}_{side}", message % {"target": target})
        if not self.is_counted_down:
            return written
        if written.count(0) > 1:
            two_through = _(
                "Only the winner can be on 0. If two passed the target, tick “This slip counts up "
                "from 0” and type their totals."
            )
            message = two_through if len(written) > 2 else _("Only the winner can be on 0.")
            self.add_error(f"{name}_0", message)
        return [None if number is None else target - number for number in written]

    def refuse(self, refusal: Refusal) -> None:
        typed = [name for name in self.titles if any(n is not None for n in self.numbers(name))]
        if refusal.field == "totals" and len(typed) <= 1:
            refusal = Refusal(refusal.message, (typed or ["game1"])[0], side=refusal.side)
        super().refuse(refusal)

    @property
    def groups(self) -> list[Group]:
        return [
            Group(title, [(who, self[f"{name}_{side}"]) for side, who in enumerate(self.names)])
            for name, title in self.titles.items()
        ]
