"""A made-up club to look round, built through the same services as a real one."""

from datetime import date, time, timedelta
from random import Random
from statistics import fmean

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.rules import resolve_rules
from leagues.clubs import services as clubs
from leagues.core.actors import COMMAND
from leagues.core.records import load_event
from leagues.decks import services as decks
from leagues.demo.league import hold_league
from leagues.demo.prize_night import hold_prize_nights
from leagues.demo.programme import DECKS, JUNIORS, MEMBERS, PROGRAMME, Evening
from leagues.demo.quick_games import hold_quick_games
from leagues.demo.year import hold_year
from leagues.events.services import entries, events, stages
from leagues.models import Club, Deck, Event, HouseRules, Player, Scorecard, Season
from leagues.personal.services import links
from leagues.players.services import players
from leagues.rounds.services import rounds
from leagues.rules.services.house_rules import save_house_rules
from leagues.scorecards.services import scorekeeping
from leagues.scorecards.services.editing import Change
from leagues.seasons.services.seasons import save_season
from scoring.formats.registry import FOR_PLAY_OFFS, FORMATS
from scoring.made_up import play_out
from scoring.match import Match

SLUG = "demo"


def load_demo() -> Club:
    """All or nothing. A club that already has the short name is left as it is."""
    with transaction.atomic():
        if club := Club.objects.filter(slug=SLUG).first():
            return club
        about = "Cards at seven, guests welcome. Every person and every result here is made up."
        look = {"colour": "#7d1d2f", "suit_mark": "tell-acorns"}
        club = clubs.save_club(
            Club(slug=SLUG, name="Demo Card Club (made up)", description=about, **look), COMMAND
        )
        demo = DemoClub(club, Random(66))
        demo.enrol()
        demo.equip()
        for evening in PROGRAMME:
            demo.hold(evening)
        demo.open_season()
        hold_league(club, demo.rng)
        hold_year(club, demo.rng)
        hold_prize_nights(club, demo.rng)
        hold_quick_games(club, demo.rng)
    return club


def personal_link(club: Club) -> str | None:
    """A new secret, for a member who has a match to report."""
    members = club.players.filter(active=True)
    open_ = Q(entries__seats__scorecard__state=Scorecard.State.PLAYING)
    member = members.filter(open_, entries__event__self_report=Event.SelfReport.CONFIRM).first()
    return links.issue([member], COMMAND)[0] if member else None


class DemoClub:
    def __init__(self, club: Club, rng: Random) -> None:
        self.club = club
        self.rng = rng
        self.members: list[int] = []
        # By entry id, from 0 for the weakest member to 1 for the strongest.
        self.skill: dict[int, float] = {}

    def enrol(self) -> None:
        for name in MEMBERS:
            categories = ["Juniors"] if name in JUNIORS else []
            member = Player(club=self.club, name=name, categories=categories)
            self.members.append(players.save_player(member, COMMAND).pk)

    def equip(self) -> None:
        for pattern, size, back in DECKS:
            decks.save_deck(Deck(club=self.club, pattern=pattern, size=size, back=back), COMMAND)
        rules = resolve_rules("snapszer", "long_ladder", {"target": 33, "solo_factor": 2})
        save_house_rules(HouseRules(club=self.club, name="Long winter nights"), rules, COMMAND)

    def hold(self, evening: Evening) -> Event:
        event = self.announce(evening)
        if evening.days <= 0:
            self.run(event, evening)
        return event

    def day(self, days: int) -> date:
        return timezone.localdate(timezone=self.club.zone) + timedelta(days=days)

    def open_season(self) -> None:
        season = Season(
            club=self.club,
            slug="snapszer-league",
            name="Snapszer league",
            starts=self.day(-90),
            ends=self.day(90),
            games=["snapszer"],
            best=3,
            quick_play=False,
        )
        save_season(season, COMMAND)

    def announce(self, evening: Evening) -> Event:
        event = events.create_event(
            self.club,
            COMMAND,
            slug=evening.slug,
            name=evening.name,
            date=self.day(evening.days),
            start_time=time(19),
            venue="The Made-up Inn",
            public=True,
            sign_up=Event.SigningUp.OPEN if evening.places else Event.SigningUp.OFF,
            capacity=evening.places,
            game=evening.game,
            preset=evening.preset,
            options=evening.options,
            format=evening.format,
            format_options=evening.format_options,
        )
        # With its lots and seed drawn here, the club comes out the same on every installation.
        Event.objects.filter(pk=event.pk).update(seed=self.rng.getrandbits(30))
        present = self.rng.sample(self.members, evening.entries * evening.team_size)
        size = evening.team_size
        teams = [
            entries.Team(present[start : start + size]) for start in range(0, len(present), size)
        ]
        for team, entry in zip(teams, entries.add_entries(event, teams, COMMAND), strict=True):
            event.entries.filter(pk=entry.pk).update(lot=self.rng.getrandbits(30))
            self.skill[entry.pk] = 1 - self.members.index(team.players[0]) / len(self.members)
        if evening.play_off:
            stages.add_stage(
                event, COMMAND, format=FOR_PLAY_OFFS, qualifiers=evening.play_off, name="Play-off"
            )
        return event

    def run(self, event: Event, evening: Evening) -> None:
        while not (record := load_event(event)).is_over:
            number = rounds.next_round_number(record)
            is_running = number == evening.running
            scorecards = self.seat(event, evening, number)
            for index, scorecard in enumerate(scorecards):
                if is_running:
                    decks.hand_out_decks(scorecard, COMMAND)
                # One table of a running round is in already.
                self.play(scorecard, evening, to_the_end=not is_running or index == 1)
            if is_running:
                return
            if not record.current.format.has_draw:
                events.finish_event(event, COMMAND)

    def seat(self, event: Event, evening: Evening, number: int) -> list[Scorecard]:
        if FORMATS[evening.format].has_draw:
            return list(
                rounds.draw_round(
                    event, number, COMMAND, seed=self.rng.getrandbits(30)
                ).scorecards.all()
            )
        ids, size = (
            list(event.entries.values_list("pk", flat=True)),
            event.rules.game.usual_table_size,
        )
        tables = (ids[start : start + size] for start in range(0, len(ids), size))
        return [rounds.add_table(event, table, COMMAND) for table in tables]

    def play(self, scorecard: Scorecard, evening: Evening, *, to_the_end: bool) -> None:
        skills = [fmean(self.skill[entry] for entry in side) for side in scorecard.sides]
        match = Match(scorecard.event.rules, len(skills), scorecard.decisive)
        deals = play_out(match, skills, self.rng)
        if evening.slips:
            result = {"totals": [list(totals) for totals in match.game_totals]}
            scorekeeping.save_result(scorecard, result, Change(COMMAND, scorecard.version))
            return
        for number, facts in enumerate(deals if to_the_end else deals[: len(deals) * 2 // 3], 1):
            scorecard = scorekeeping.save_deal(
                scorecard, number, facts, Change(COMMAND, scorecard.version)
            ).scorecard
