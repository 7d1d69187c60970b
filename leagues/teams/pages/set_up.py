"""The one page that sets a league up, and adding competitions and teams later."""

from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.registry import GAMES
from games.rules import resolve_rules
from leagues.core.wording import words
from leagues.events.pages.choices import OptionsForm, first_known, reshaping_select
from leagues.events.pages.fixture_form import WALKOVER, FixtureSettingForm
from leagues.models import LONGEST_NAME, Club, Event, LeagueSeason, Team
from leagues.rules.pages.chooser import offer_games
from leagues.rules.pages.forms import starting_points
from leagues.teams.pages.forms import TeamsForm
from leagues.teams.pages.seasons import season_address, season_view
from leagues.teams.services import set_up
from leagues.web.forms import WholeField, set_choices
from leagues.web.staff_pages import StaffRequest, club_view, event_view
from leagues.web.submitting import posted, submit
from scoring.fixtures.rules import SCORINGS, board_sizes

USUAL_BOARDS = 3
TEAM_GAMES = {key: game for key, game in GAMES.items() if board_sizes(game)}


class LeagueForm(forms.Form):
    name = forms.CharField(label=_("Name of the league"), max_length=LONGEST_NAME)
    season = forms.CharField(label=_("Season"), max_length=LONGEST_NAME)
    game = forms.ChoiceField(label=_("Game"), widget=reshaping_select())
    rules = forms.ChoiceField(label=_("Rules"), widget=reshaping_select())
    scoring = forms.ChoiceField(
        label=_("How fixtures are scored"), widget=forms.RadioSelect, initial=next(iter(SCORINGS))
    )
    cycles = WholeField(
        label=_("Times each pair meets"),
        help_text=_("Twice is once at home and once away."),
        min_value=1,
        max_value=20,
        initial=2,
    )
    start_time = forms.TimeField(
        label=_("Usual start time"), required=False, widget=forms.TimeInput({"type": "time"})
    )
    captains = forms.BooleanField(
        label=_("Captains enter results on their phones"), required=False, initial=True
    )
    public = forms.BooleanField(
        label=_("Show tables, fixtures and squads to everyone"), required=False, initial=True
    )


class LeagueSetUp:
    """The page's forms, shaped by the game and rules chosen so far."""

    def __init__(self, request: StaffRequest) -> None:
        data, wishes = posted(request), request.POST
        usual = request.club.events.order_by("-id").values_list("game", flat=True).first()
        self.game = game = GAMES[first_known(TEAM_GAMES, wishes.get("game"), usual)]
        starts = {each.key: each for each in starting_points(request, game)}
        self.start = starts[first_known(starts, wishes.get("rules"))]
        board_size = board_sizes(game)[0]
        if data is not None:
            data = data.copy()
            data["rules"] = self.start.key
            if not any(f"boards_{size}" in data for size in board_sizes(game)):
                data[f"boards_{board_size}"] = str(USUAL_BOARDS)
        initial = {"game": game.key, "rules": self.start.key, "season": timezone.localdate().year}
        self.basics = LeagueForm(data, initial=initial)
        offer_games(self.basics, game, TEAM_GAMES)
        set_choices(self.basics, "rules", [(key, each.label) for key, each in starts.items()])
        set_choices(self.basics, "scoring", [(k, words(s.label)) for k, s in SCORINGS.items()])
        prefix = f"{game.key}-{self.start.key}"
        self.rule_options = OptionsForm(game.options, data, prefix, self.start.rules.options)
        self.fixture = FixtureSettingForm(data, game, {"boards": [board_size] * USUAL_BOARDS})
        self.fixture.keep_only("withdrawal", *WALKOVER)
        self.teams = TeamsForm(data, request.club)
        self.forms = [self.basics, self.teams, self.rule_options, self.fixture]

    def settings(self) -> dict[str, Any]:
        basics, scoring = self.basics.cleaned_data, SCORINGS[self.basics.cleaned_data["scoring"]]
        rules = resolve_rules(self.game.key, self.start.rules.preset, self.rule_options.values())
        by = Event.TableScoring.CONFIRM if basics["captains"] else Event.TableScoring.OFF
        return {
            **{name: basics[name] for name in ("name", "season", "game", "start_time", "public")},
            "pasted": self.teams.cleaned_data["teams"],
            "preset": rules.preset,
            "options": rules.options,
            "format_options": {"cycles": basics["cycles"]},
            "points": dict(scoring.points),
            "table_scoring": by,
            "fixture": {
                "boards": self.fixture.boards(),
                "counts": scoring.counts,
                "default_score": self.fixture.setting().get("default_score"),
                "withdrawal": self.fixture.cleaned_data["withdrawal"],
            },
        }


@club_view()
def new_league(request: StaffRequest, club: Club) -> HttpResponse:
    page = LeagueSetUp(request)

    def create() -> str:
        season = set_up.set_up_league(club, request.user, **page.settings())
        return season_address(season, "schedule")

    if "preview" in request.POST:
        page.basics.errors.clear()
    elif response := submit(request, page.forms, create, done=gettext("The league is set up.")):
        return response
    context = {"page": page, "reading": page.teams.reading(), "current_tab": "staff:club"}
    return render(request, "teams/staff/new_league.html", context)


class CompetitionForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    is_cup = forms.TypedChoiceField(
        label=_("Kind"),
        choices=[("cup", _("A knock-out cup")), ("division", _("A new lowest division"))],
        coerce=lambda kind: kind == "cup",
        initial="cup",
        widget=forms.RadioSelect,
    )


@season_view()
def add_competition(request: StaffRequest, season: LeagueSeason) -> HttpResponse:
    basics = CompetitionForm(posted(request))
    teams = TeamsForm(posted(request), request.club, request.club.teams.all())

    def create() -> str:
        event = set_up.add_competition(
            season, request.user, **basics.cleaned_data, **teams.chosen()
        )
        is_cup = basics.cleaned_data["is_cup"]
        return reverse("director:rounds", args=[event.pk]) if is_cup else season_address(season)

    done = gettext("The event is set up.")
    if "preview" not in request.POST and (
        response := submit(request, [basics, teams], create, done=done)
    ):
        return response
    context = {"season": season, "basics": basics, "form": teams, "reading": teams.reading()}
    return render(request, "teams/staff/add_competition.html", context)


@event_view()
def enter_teams(request: StaffRequest, event: Event) -> HttpResponse:
    if not event.fixture:
        raise Http404
    others = Team.objects.filter(club=event.club_id).exclude(entries__event=event)
    form = TeamsForm(posted(request), event.club, others)

    def enter() -> None:
        set_up.enter_pasted(event, request.user, **form.chosen())

    then = reverse("director:entries", args=[event.pk])
    if "preview" not in request.POST and (
        response := submit(request, [form], enter, then, gettext("Entered."))
    ):
        return response
    context = {
        "event": event,
        "form": form,
        "reading": form.reading(),
        "current_tab": "director:entries",
    }
    return render(request, "teams/staff/enter_teams.html", context)
