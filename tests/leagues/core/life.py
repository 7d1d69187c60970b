"""A club in which anything may happen next, through the real services."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from games.errors import Refusal
from games.made_up import made_up_deal
from games.rules import resolve_rules
from leagues.clubs.services import save_club
from leagues.core.actors import COMMAND, TABLE_LINK
from leagues.core.records import load_event
from leagues.events.services import entries, events, stages
from leagues.models import Penalty, Scorecard
from leagues.models.history import Season
from leagues.players.services import merging, players
from leagues.rounds.services import round_changes, rounds
from leagues.rules.services.rule_changes import change_rules
from leagues.scorecards.services import scorekeeping, seats
from leagues.scorecards.services.editing import open_scorecard
from leagues.seasons.services.seasons import save_season
from leagues.standings.services import deciders, penalties
from leagues.transfer.services.imports.planning import Target
from leagues.transfer.services.imports.undoing import undo_import
from scoring.standings.ties import level_rows
from tests.factories import change, entry_ids, hand_in, make_event
from tests.leagues.transfer.importing import take_in

# A game, its table size, a format and the format's options.
PLANS = [
    ("points", 2, "swiss", {"rounds": 2}),
    ("snapszer", 4, "rotation", {"rounds": 2}),
    ("schnapsen", 2, "lives", {"lives": 2}),
    ("points", 2, "knockout", {"max_entries": 2}),
    ("points", 2, "round_robin", {"groups": 2}),
    ("schnapsen", 2, "double_knockout", {}),
]
OFTEN = {"result": 8, "deal": 4, "seat": 4, "spreadsheet": 2, "redate_match": 2}


class Life:
    def __init__(self, club, random, plan):
        self.club, self.random = club, random
        game, size, format, options = plan
        names = [f"P{number}" for number in range(9)]
        self.day = date(2024, 1, 1)
        about = {"date": self.day, "table_scoring": "confirm"}
        field = names[:6] + (names[:2] if "max_entries" in options else [])
        drawn = make_event(club, game, format, field, "drawn", format_options=options, **about)
        free = make_event(club, game, "free", names[2:], "free", **about)
        if format in ("swiss", "round_robin"):
            stages.add_stage(drawn, COMMAND, format="knockout", qualifiers=2)
        self.game, self.size, self.slugs = game, size, [drawn.slug, free.slug]
        season = Season(club=club, name="Winter", slug="winter", starts=self.day, basis="points")
        save_season(season, COMMAND)
        save_season(Season(club=club, name="Ever", slug="ever", starts=date(2000, 1, 1)), COMMAND)

    def step(self, name):
        """Says whether the services let it happen."""
        self.event = self.club.events.get(slug=self.random.choice(self.slugs))
        with suppress(Refusal, IndexError):
            getattr(self, f"do_{name}")()
            return True
        return False

    def script(self):
        """Play, and every other step once, in any order."""
        names = [name[3:] for name in dir(self) if name.startswith("do_")]
        steps = [name for name in names for _ in range(OFTEN.get(name, 1))]
        self.random.shuffle(steps)
        return ["seat", "result", "spreadsheet", "seat", "result", *steps]

    def pick(self, rows):
        return self.random.choice(list(rows))

    def table(self, *states):
        return self.pick(Scorecard.objects.filter(state__in=states).order_by("pk"))

    def totals(self, scorecard):
        sides = len(scorecard.sides)
        if self.game == "points":
            return {"totals": [self.random.randrange(6) for _ in range(sides)]}
        return {"winners": [self.random.randrange(sides)]}

    def do_seat(self):
        free, drawn = (self.club.events.get(slug=slug) for slug in ("free", "drawn"))
        with suppress(Refusal):
            rounds.draw_round(drawn, rounds.next_round_number(load_event(drawn)), COMMAND)
        each = self.pick(free.rules.game.team_sizes[:2])
        people = self.random.sample(entry_ids(free), self.size * each)
        rounds.add_table(free, [people[side :: self.size] for side in range(self.size)], COMMAND)

    def do_deal(self):
        scorecard = self.table("playing")
        for _ in range(self.pick([1, 1, 12])):
            opened = open_scorecard(scorecard.pk)
            if not opened.sheet.outcome:
                facts = made_up_deal(scorecard.event.rules, len(opened.sides), self.random, 0)
                scorekeeping.save_deal(scorecard, len(opened.deals) + 1, facts, change(scorecard))

    def do_result(self):
        playing = list(Scorecard.objects.filter(state="playing").order_by("pk"))
        for scorecard in self.random.sample(playing, min(2, len(playing))):
            hand_in(scorecard, confirm=True, **self.totals(scorecard))

    def do_result_from_the_table(self):
        scorecard = self.table("playing")
        by_link = change(scorecard, TABLE_LINK, confirm=True)
        scorekeeping.save_result(scorecard, self.totals(scorecard), by_link)

    def do_correct(self):
        scorecard = self.table("finished", "handed_in")
        hand_in(scorecard, confirm=True, **self.totals(scorecard))

    def do_walkover(self):
        scorecard = self.table("playing", "finished")
        hand_in(scorecard, confirm=True, absent=[scorecard.seats.first().entry_id])

    def do_reopen_match(self):
        scorecard = self.table("finished")
        scorekeeping.reopen_match(scorecard, change(scorecard, confirm=True))

    def do_void(self):
        scorecard, again = self.table("finished", "playing"), self.pick([True, False])
        scorekeeping.void_match(scorecard, change(scorecard, confirm=True), replay=again)

    def do_redate_match(self):
        time = datetime(2023, 12, 28, tzinfo=UTC) + timedelta(hours=self.random.randrange(400))
        scorekeeping.set_time_of_play(self.table("finished"), time, COMMAND)

    def do_substitute(self):
        scorecard = self.table("finished")
        regular = self.pick(scorecard.seats.all()).entry.players.first()
        others = self.club.players.exclude(entries__seats__scorecard=scorecard)
        seats.set_substitute(scorecard, regular.pk, self.pick(others).pk, COMMAND)

    def do_spreadsheet(self):
        rows = []
        for _ in range(3):
            self.day += timedelta(self.pick([0, 1, 3]))
            scores = [self.random.randrange(6) for _ in range(self.size)]
            rows.append(",".join(map(str, [self.day, *scores])))
        names = ",".join(self.random.sample(["P1", "P2", "P7", "Q1", "Q2"], self.size))
        target = Target("free" if self.game == "points" else "archive", allow_repeats=True)
        take_in(self.club, "\n".join([f"Date,{names}", *rows]), target)

    def do_undo_import(self):
        undo_import(self.pick(self.club.imports.all()), COMMAND, confirm=True)

    def do_merge(self):
        pairs = [(a, b) for a in self.club.players.all() for b in self.club.players.all()]
        self.random.shuffle(pairs)
        for kept, duplicate in pairs[:8]:
            with suppress(Refusal):
                return merging.merge_players(kept, duplicate, COMMAND)
        raise IndexError

    def do_penalty(self):
        entry = self.pick(self.event.entries.all())
        penalties.add_penalty(entry, COMMAND, reason="Late", points=0.25, score=1, confirm=True)

    def do_pardon(self):
        penalties.remove_penalty(self.pick(Penalty.objects.all()), COMMAND, confirm=True)

    def do_split_rank(self):
        stage = load_event(self.event).current
        level = [row.entry for row in self.pick(level_rows(stage.plain))]
        deciders.split_rank(stage.row, level[::-1], COMMAND, confirm=True)

    def do_swap(self):
        drawn = self.club.events.get(slug="drawn")
        one, other = self.random.sample(entry_ids(drawn), 2)
        round_changes.swap_seats(drawn, drawn.rounds.count(), one, other, COMMAND)

    def do_undo_round(self):
        round_changes.undo_round(self.event, self.event.rounds.count(), COMMAND, confirm=True)

    def do_enter(self):
        name = f"New {self.random.random()}"
        entries.add_entry(self.event, [players.add_player(self.club, name, COMMAND).pk], COMMAND)

    def do_withdraw(self):
        entries.withdraw(self.pick(self.event.entries.all()), COMMAND)

    def do_pay(self):
        entries.update_entry(self.pick(self.event.entries.all()), COMMAND, paid=True)

    def do_hide_or_show(self):
        events.update_event(self.event, COMMAND, public=not self.event.public)

    def do_redate_event(self):
        events.update_event(self.event, COMMAND, date=self.event.date - timedelta(1))

    def do_points(self):
        events.update_event(self.event, COMMAND, points={"win": 3, "draw": 1}, confirm=True)

    def do_ranking(self):
        stage = self.event.stages.first()
        stages.update_stage(stage, COMMAND, ranking=["score", "wins"], confirm=True)

    def do_rules(self):
        changed = {"lowest_wins": True} if self.game == "points" else {"target": 3}
        rules = resolve_rules(self.game, self.event.preset, self.event.options | changed)
        change_rules(self.event, rules, COMMAND, confirm=True)

    def do_time_zone(self):
        self.club.time_zone = "Pacific/Auckland"
        save_club(self.club, COMMAND)

    def do_close_stage(self):
        stages.close_stage(load_event(self.event).current.row, COMMAND)

    def do_finish(self):
        events.finish_event(self.event, COMMAND)

    def do_reopen_event(self):
        events.reopen_event(self.pick(self.club.events.exclude(finished_at=None)), COMMAND)
