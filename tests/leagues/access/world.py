"""A club full of things that must not leak. Each of them has MARK in its name."""

from dataclasses import dataclass, field

from django.apps import apps

from leagues.accounts.services import links, tokens
from leagues.core.actors import COMMAND
from leagues.models import (
    Club,
    Deal,
    Deck,
    League,
    LogEntry,
    Penalty,
    Player,
    Prize,
    Role,
    SignUp,
    User,
)
from leagues.models.accounts import OneTimeLink
from leagues.models.history import Season
from leagues.models.house_rules import HouseRules
from leagues.models.imports import Import, Upload
from leagues.players.services import players
from leagues.seasons.services.seasons import save_season
from leagues.teams.services import divisions
from leagues.teams.services.teams import add_team, enter_teams
from tests.factories import add_deal, draw, hand_in, make_club, make_event, make_staff

MARK = "hush"
DEAL = {"ending": "claim", "by": 0, "band": "under_33"}
GUESSED_SECRET = "0" * 32
BOOKKEEPING = (
    "sessions.session",
    "leagues.apitoken",
    "leagues.personallink",
    "leagues.revision",
    "axes.",
)


@dataclass
class World:
    club: Club
    staff: dict
    rival: User
    values: dict = field(default_factory=dict)

    def aimed_at(self, privacy, club="club"):
        """Parameter values that lead to the private event, or to the public one."""
        values = self.values | self.values[privacy] | {"club": [club]}

        def choose(route, converter, name):
            if name == "object_id":
                return self.values["rows"][route.pattern.split("/")[2]]
            if name == "kind" and route.is_api:
                return values["format"]
            key = f"{converter}:{name}" if f"{converter}:{name}" in values else name
            assert key in values, f"Give world.py a value for {key} in {route.pattern}"
            return values[key]

        return choose


def played_event(club, slug, names, **settings):
    event = make_event(
        club,
        "schnapsen",
        "knockout",
        names,
        slug,
        table_scoring="confirm",
        self_report="at_once",
        **settings,
    )
    finished, running = draw(event)
    hand_in(finished, totals=[7, 3])
    add_deal(running, DEAL)
    entry = event.entries.first()
    prize = Prize.objects.create(event=event, place=1, thing="A ham")
    sign_up = SignUp.objects.create(event=event, state="pending", name=f"{MARK} stranger")
    penalty = Penalty.objects.create(stage=event.stages.get(), entry=entry, reason=f"{MARK} reason")
    return event, {
        "slug:event": [slug],
        "id:event": [event.pk],
        "scorecard": [running.pk],
        "entry": [entry.pk],
        "prize": [prize.pk],
        "sign_up": [sign_up.pk],
        "at_another_table": [finished.seats.first().entry.players.get()],
        "penalty": [penalty.pk],
        "player": [entry.players.get().pk],
    }


def build_world(club):
    staff = {role: make_staff(club, role, f"{MARK}-{role}") for role in Role}
    owner = staff[Role.OWNER]
    insiders = [f"{MARK} insider {number}" for number in range(4)]
    secret, private = played_event(club, "backroom", insiders, name=f"{MARK} cup", public=False)
    _, public = played_event(club, "night", [f"{MARK} shy", "Ada", "Bo", "Cy"])
    shy = Player.objects.get(name=f"{MARK} shy")
    shy.hidden = True
    players.save_player(shy, COMMAND)
    save_season(Season(club=club, slug="closed", name=f"{MARK} season", public=False), COMMAND)
    save_season(Season(club=club, slug="open", name="Open season", public=True), COMMAND)
    deck = Deck.objects.create(club=club, back=f"{MARK} back")
    rules = HouseRules.objects.create(
        club=club, name=f"{MARK} rules", game="points", preset="classic"
    )
    team = add_team(club, f"{MARK} team", COMMAND, players=[shy.pk], venue=f"{MARK} inn")
    division = make_event(club, slug="backroom-league", fixture={"boards": [1]}, public=False)
    enter_teams(division, [team.pk], COMMAND)
    league = divisions.save_league(League(club=club, name=f"{MARK} league", slug="town"), COMMAND)
    divisions.place_division(divisions.add_season(league, MARK, COMMAND), division, 1, COMMAND)
    upload = Upload.objects.create(club=club, kind="results", data=f"{MARK},b\n1,2\n".encode())
    done = Import.objects.create(club=club, kind="results", file_name=f"{MARK}.csv")
    links.invite(owner, club, Role.SCORER, f"{MARK} invitation")
    tokens.issue(owner, f"{MARK} token")
    values = {
        "private": private | {"season": ["closed"]},
        "public": public | {"season": ["open"]},
        "rows": {
            "club": [club.pk],
            "player": [shy.pk],
            "deck": [deck.pk],
            "event": [secret.pk],
            "round": [secret.rounds.get().pk],
            "scorecard": private["scorecard"],
            "deal": [Deal.objects.get(scorecard__event=secret).pk],
            "logentry": [LogEntry.objects.filter(event=secret).first().pk],
        },
        "deck": [deck.pk],
        "team": [team.pk],
        "venue": [team.venue_id],
        "league": ["town"],
        "house_rules": [rules.pk],
        "upload": [upload.pk],
        "member": [staff[Role.SCORER].memberships.get().pk],
        "link": [OneTimeLink.objects.get().pk],
        "account": [owner.pk],
        "id:token": [owner.api_tokens.get().pk],
        "slug:token": [GUESSED_SECRET, f"{private['scorecard'][0]}-{GUESSED_SECRET}"],
        "secret": [GUESSED_SECRET],
        "number": sorted({1, done.pk}),
        "stage": [1],
        "game": ["schnapsen"],
        "format": ["csv"],
        "table": ["entries", "draw", "cross-table"],
        "pattern": ["tell"],
        "kind": ["totals"],
        "name": ["close"],
        "code": ["en"],
        "app_label": ["leagues"],
        "url": ["nowhere/"],
    }
    rival = make_club("rival", "Rival Club")
    Deck.objects.create(club=rival, back="blue")  # Or its owner would delete it in mid-walk.
    return World(club, staff, make_staff(rival), values)


def stored_rows():
    models = [
        model for model in apps.get_models() if not model._meta.label_lower.startswith(BOOKKEEPING)
    ]
    return {
        model.__name__: list(model._default_manager.order_by("pk").values()) for model in models
    }
