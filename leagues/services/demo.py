"""A made-up club to look round, built through the same services as a real one."""

from datetime import time, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from games.base import Facts
from games.made_up import made_up_deal
from leagues.models import Club, Deck, Event, Scorecard
from leagues.services import clubs, decks, entries, events, players, rounds, scorecards
from leagues.services.card_edits import Change
from leagues.services.demo_programme import DECKS, MEMBERS, PROGRAMME, Fixture
from leagues.services.records import load_event
from scoring.formats.registry import FORMATS
from scoring.match import Match

SLUG = "demo"


def load_demo() -> Club:
    """All or nothing. A club that already has the short name is left as it is."""
    with transaction.atomic():
        return Club.objects.filter(slug=SLUG).first() or DemoClub().build()


class DemoClub:
    def __init__(self) -> None:
        self.rng = Random(66)
        self.club = Club(
            slug=SLUG,
            name="Demo Card Club (made up)",
            description="Every person and every result in this club is made up.",
        )
        self.members: list[int] = []
        # By entry id, from 0 for the weakest member to 1 for the strongest.
        self.skill: dict[int, float] = {}

    def build(self) -> Club:
        club = clubs.save_club(self.club, None)
        self.members = [players.add_player(club, name, None).pk for name in MEMBERS]
        for pattern, size, back in DECKS:
            decks.save_deck(Deck(club=club, pattern=pattern, size=size, back=back), None)
        for fixture in PROGRAMME:
            if fixture.format not in FORMATS:
                continue
            event = self.announce(fixture)
            if fixture.days <= 0:
                self.run(event, fixture)
        return club

    def announce(self, fixture: Fixture) -> Event:
        event = events.create_event(
            self.club,
            None,
            slug=fixture.slug,
            name=fixture.name,
            date=timezone.localdate(timezone=self.club.zone) + timedelta(days=fixture.days),
            start_time=time(19),
            venue="The Made-up Inn",
            public=True,
            game=fixture.game,
            preset=fixture.preset,
            options=fixture.options,
            format=fixture.format,
            format_options=fixture.format_options,
        )
        present = self.rng.sample(self.members, fixture.entries * fixture.team_size)
        for start in range(0, len(present), fixture.team_size):
            team = present[start : start + fixture.team_size]
            entry = entries.add_entry(event, team, None)
            self.skill[entry.pk] = 1 - self.members.index(team[0]) / len(self.members)
        return event

    def run(self, event: Event, fixture: Fixture) -> None:
        while not (record := load_event(event)).is_over:
            number = rounds.next_round_number(record)
            is_running = number == fixture.running
            cards = self.seat(event, fixture, number)
            for index, card in enumerate(cards):
                if is_running:
                    decks.hand_out_decks(card, None)
                # One table of a running round is in already.
                self.play(card, fixture, to_the_end=not is_running or index == 1)
            if is_running:
                return
            if fixture.format == "free":
                events.finish_event(event, None)

    def seat(self, event: Event, fixture: Fixture, number: int) -> list[Scorecard]:
        if fixture.format != "free":
            return list(rounds.draw_round(event, number, None).scorecards.all())
        ids, size = (
            list(event.entries.values_list("pk", flat=True)),
            event.rules.game.usual_table_size,
        )
        tables = (ids[start : start + size] for start in range(0, len(ids), size))
        return [rounds.add_table(event, table, None) for table in tables]

    def play(self, card: Scorecard, fixture: Fixture, *, to_the_end: bool) -> None:
        skills = [self.skill[entry] for entry in card.seats.values_list("entry", flat=True)]
        match, deals = Match(card.event.rules, len(skills), card.decisive), []
        while not match.finished:
            deals.append(self.deal(match, skills))
            match.add(deals[-1])
        if fixture.slips:
            result = {"totals": [list(totals) for totals in match.game_totals]}
            scorecards.save_result(card, result, Change(None, card.version))
            return
        for number, facts in enumerate(deals if to_the_end else deals[: len(deals) * 2 // 3], 1):
            card = scorecards.save_deal(card, number, facts, Change(None, card.version)).card

    def deal(self, match: Match, skills: list[float]) -> Facts:
        """Of two random deals, often the one that suits the stronger players: ratings need some."""
        rules, sides = match.rules, match.sides
        mean = sum(skills) / sides

        def suits_the_strong(facts: Facts) -> float:
            points = rules.game.score_deal(facts, rules.options, sides).points
            return sum(won * (skill - mean) for won, skill in zip(points, skills, strict=True))

        leader = match.counted_deals % sides
        drawn = [
            made_up_deal(rules, sides, self.rng, leader) for _ in range(self.rng.randint(1, 2))
        ]
        return max(drawn, key=suits_the_strong)
