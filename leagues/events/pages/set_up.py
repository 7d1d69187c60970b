"""The one page that sets an event up."""

from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.base import Game
from games.errors import Refusal
from games.registry import GAMES
from games.rules import Rules, resolve_rules
from leagues.core.wording import words
from leagues.events.pages.choices import (
    OptionsForm,
    PlayersForm,
    first_known,
    formats_for,
    reshaping_select,
)
from leagues.events.pages.forms import FirstDetailsForm
from leagues.events.pages.occasions import occasion_for
from leagues.events.services.copying import TABLE_SHAPE, copied_stage
from leagues.events.services.entries import MOST_ENTRIES
from leagues.events.services.set_up import find_member, read_names, set_up_event
from leagues.models import LONGEST_NAME, Club, Event, Stage
from leagues.players.services.roster import Roster
from leagues.rules.pages.chooser import offer_games
from leagues.rules.pages.forms import StartingPoint, starting_points
from leagues.web.forms import date_input, set_choices
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, club_view
from leagues.web.submitting import posted, submit
from scoring.formats.base import Format
from scoring.formats.registry import FORMATS

NEW_NAMES_SHOWN = 30


class BasicsForm(forms.Form):
    name = forms.CharField(label=_("Name of the event"), max_length=LONGEST_NAME)
    date = forms.DateField(label=_("Date"), widget=date_input())
    game = forms.ChoiceField(label=_("Game"), widget=reshaping_select())
    rules = forms.ChoiceField(label=_("Rules"), widget=reshaping_select())
    format = forms.ChoiceField(label=_("Format"))
    public = forms.BooleanField(
        label=_("Show the draw and the standings to everyone"),
        required=False,
        help_text=_("Otherwise only staff and those who play see it. You can change this later."),
    )
    first_stage_only = forms.BooleanField(label=_("Leave out the later stages"), required=False)


class SetUp:
    """The page's forms, shaped by the occasion and by the game, rules and format chosen so far."""

    def __init__(self, request: StaffRequest, like: Event | None) -> None:
        club, data, self.like = request.club, posted(request), like
        wishes = request.POST
        self.occasion = occasion = occasion_for(request.GET.get("for"), like)
        earlier = club.events.filter(casual=False).order_by("-id")
        alike = earlier.filter(
            fixture__isnull=True, stages__number=1, stages__format__in=occasion.formats
        )
        usual = like or alike.first() or earlier.first()
        self.is_first = usual is None
        first_stage = usual.stages.first() if usual else None
        self.game = game = GAMES[first_known(GAMES, wishes.get("game"), usual and usual.game)]
        formats = formats_for(game)
        usual_format = first_stage.format if first_stage else None
        fitting = [usual_format] if like or usual_format in occasion.formats else []
        self.format = formats[
            first_known(formats, wishes.get("format"), *fitting, *occasion.formats)
        ]
        self.main_formats = [formats[key] for key in occasion.formats if key in formats]
        self.other_formats = [each for each in formats.values() if each not in self.main_formats]
        self.unsuited = [FORMATS[key].name for key in occasion.formats if key not in formats]
        starts = {each.key: each for each in self._starting_points(request)}
        self.suggested = first_known(starts, "copy", game.preset_for(self.format.key))
        self.start = starts[first_known(starts, self._own_rules(wishes, starts), self.suggested)]

        chosen = {"game": game.key, "rules": self.start.key, "format": self.format.key}
        settled = None
        if data is not None:
            settled = data.copy()
            # A preview falls back on what is offered. Saving refuses a game or format that is not.
            for name in chosen if "preview" in data else ["rules"]:
                settled[name] = chosen[name]
        initial = chosen | self._initial()
        self.basics = BasicsForm(settled, initial=initial)
        self.details = FirstDetailsForm(data, initial)
        offer_games(self.basics, game)
        set_choices(self.basics, "rules", [(key, each.label) for key, each in starts.items()])
        set_choices(self.basics, "format", [(key, key) for key in formats])

        self.rule_options = self._rule_options(data, self.start)
        self.later_stages = list(like.stages.all()[1:]) if like else []
        copied = first_stage if like and usual_format == self.format.key else None
        self.format_options = self._format_options(data, game, self._format_start(wishes, copied))
        members = club.players.filter(active=True, forgotten=False)
        has_tickets = self.format.tickets(self.format_options.values()) > 1
        self.players = PlayersForm(
            data, members, game, self.format, has_tickets, **self._regulars()
        )
        # Read now, since a refusal takes the names out of the form's cleaned data.
        self.entered = self.players.chosen()
        self.forms = [
            self.basics,
            self.details,
            self.players,
            self.rule_options,
            self.format_options,
        ]

    def shows_more(self) -> bool:
        """Whether something chosen lies behind the disclosure."""
        return self.format in self.other_formats or self.rule_options.is_edited()

    def rules(self) -> Rules:
        return resolve_rules(self.game.key, self.start.rules.preset, self.rule_options.values())

    def create(self, request: StaffRequest) -> Event:
        basics, rules = self.basics.cleaned_data, self.rules()
        return set_up_event(
            request.club,
            request.user,
            like=self.like,
            game=self.game.key,
            preset=rules.preset,
            options=rules.options,
            format=self.format.key,
            format_options=self.format_options.values(),
            **{name: basics[name] for name in ("name", "date", "public", "first_stage_only")},
            **self.details.given(),
            **self.entered,
        )

    def plan(self, club: Club) -> list[str]:
        """What will happen, in plain words."""
        chosen, roster = self.entered, Roster(club)
        lines = read_names(chosen["pasted"], roster)[: MOST_ENTRIES + 1]
        try:
            found = {name: find_member(roster, name) for line in lines for name in line}
            options = self.format.resolve_options(self.rules().game, self.format_options.values())
            count = len(lines) + len(set(chosen["ticked"]) - set(found.values()))
            plan = [words(each) for each in self.format.describe(self.rules(), options, count)]
        except Refusal as refusal:
            return [words(refusal.message)]
        if not self.basics["first_stage_only"].value():
            plan += map(self._later_stage, self.later_stages)
        is_open = self.details["sign_up"].value() != Event.SigningUp.OFF
        if is_open and not self.basics["public"].value():
            plan.append(gettext("Visitors cannot sign up until the event is public."))
        if new := [name for name, player in found.items() if player is None]:
            names = ", ".join(new[:NEW_NAMES_SHOWN] + ["…"] * (len(new) > NEW_NAMES_SHOWN))
            text = ngettext(
                "%(count)s new member joins the club: %(names)s.",
                "%(count)s new members join the club: %(names)s.",
                len(new),
            )
            plan.append(text % {"count": len(new), "names": names})
        return plan

    def _later_stage(self, stage: Stage) -> str:
        if not copied_stage(stage, self.game):
            text = gettext(
                "%(stage)s (%(format)s) is left out, because it does not suit this game."
            )
        elif stage.qualifiers:
            text = gettext("Then: %(format)s, for the best %(count)s.")
        else:
            text = gettext("Then: %(format)s, for everyone.")
        return text % {"stage": stage, "format": words(stage.kind.name), "count": stage.qualifiers}

    def _rule_options(self, data: QueryDict | None, start: StartingPoint) -> OptionsForm:
        prefix = f"{self.game.key}-{start.key}"
        return OptionsForm(self.game.options, data, prefix, start.rules.options)

    def _format_options(
        self, data: QueryDict | None, game: Game, start: Mapping[str, Any]
    ) -> OptionsForm:
        asked = self.format.options_to_ask(game, is_first=True)
        return OptionsForm(asked, data, f"{game.key}-{self.format.key}", start)

    def _format_start(self, wishes: QueryDict, copied: Stage | None) -> Mapping[str, Any]:
        """Rounds, tickets and the like outlast a change of game. A table's shape goes with it."""
        start = copied.format_options if copied else {}
        is_same_game = self.like is not None and self.like.game == self.game.key
        shown = GAMES.get(wishes.get("suggested", "").partition(" ")[0], self.game)
        typed = {} if shown is self.game else self._format_options(wishes, shown, start).values()
        lasting = {name: each for name, each in (start | typed).items() if name not in TABLE_SHAPE}
        return start | lasting if is_same_game else lasting

    def _own_rules(self, wishes: QueryDict, starts: Mapping[str, StartingPoint]) -> str | None:
        """Rules picked or edited for this game. Otherwise they follow game and format."""
        game, _, suggested = wishes.get("suggested", self.game.key).partition(" ")
        picked = wishes.get("rules", "")
        if game != self.game.key or picked not in starts:
            return None
        is_own = picked != suggested or self._rule_options(wishes, starts[picked]).is_edited()
        return picked if is_own else None

    def _starting_points(self, request: StaffRequest) -> list[StartingPoint]:
        starts = starting_points(request, self.game)
        if self.like and self.like.game == self.game.key:
            label = gettext("As in “%(event)s”") % {"event": self.like.name}
            starts.insert(0, StartingPoint("copy", label, self.like.rules))
        return starts

    def _initial(self) -> dict[str, Any]:
        today = timezone.localdate()
        if not self.like:
            return {"date": today, **self.occasion.initial}
        next_week = self.like.date + timedelta(days=7)
        date = today if self.like.date < today else next_week
        copied = ("name", "public", *FirstDetailsForm.Meta.fields)
        return {"date": date} | {name: getattr(self.like, name) for name in copied}

    def _regulars(self) -> dict[str, Any]:
        """Who played in the event being copied: ticked, or written out once for each ticket."""
        entries = self.like.entries.prefetch_related("players") if self.like else []
        tickets = Counter(tuple(entry.players.all()) for entry in entries)
        ticked, lines = [], []
        for team, count in tickets.items():
            if not all(each.active and not each.forgotten for each in team):
                continue
            if len(team) == count == 1:
                ticked.append(team[0].pk)
            else:
                lines += [" & ".join(map(str, team))] * count
        return {"ticked": ticked, "players": "\n".join(lines)}


def _first_page(format_: Format) -> str:
    """Where play starts."""
    if format_.has_draw:
        return "director:rounds"
    return "director:ladder" if format_.takes_challenges else "desk:event"


@club_view()
def new_event(request: StaffRequest, club: Club) -> HttpResponse:
    like = club.events.filter(pk=whole_number(request.GET.get("copy"))).first()
    page = SetUp(request, like)

    def create() -> str:
        event = page.create(request)
        route = _first_page(page.format) if event.entries.exists() else "director:entries"
        return reverse(route, args=[event.pk])

    done = gettext("The event is set up.")
    if "preview" in request.POST:
        page.basics.errors.clear()
    elif response := submit(request, page.forms, create, done=done):
        return response
    context = {
        "page": page,
        "plan": page.plan(club),
        "current_tab": "staff:club",
    }
    return render(request, "events/new_event.html", context)
