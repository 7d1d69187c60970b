"""Preisschnapsen with lives: a fresh draw every round, until one entry is left."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from games.base import Game
from games.errors import Refusal
from games.fields import Field, Flag, Whole
from games.messages import Message, Ref, say, say_count, term
from games.rules import Rules
from scoring.formats.base import Draw, Format, Pairing
from scoring.formats.overview import too_few_yet
from scoring.outcome import Outcome
from scoring.pairing import history
from scoring.pairing.first_seats import FirstSeats
from scoring.pairing.pairs import pair_up
from scoring.records import Entrant, PointsScheme, Round, Stage


class Lives(Format):
    key = "lives"
    name = term("Preisschnapsen with lives")
    summary = term("A fresh draw every round. Each loss costs a life, and the last one left wins.")
    eliminates = True
    counts_lives = True
    changeable_options = ("rebuy", "rebuy_lives")

    def suits(self, game: Game) -> bool:
        return 2 in game.table_sizes

    def options(self, game: Game) -> tuple[Field, ...]:
        return (
            Whole("lives", term("Lives"), 1, 20, default=3),
            Flag(
                "rebuy",
                term("Allow a rebuy"),
                help=term("An entry that is out may buy back in once, before the next draw."),
                default=False,
            ),
            Whole("rebuy_lives", term("Lives for a rebuy"), 1, 20, default=1),
        )

    def allows_rebuy(self, options: Mapping[str, Any]) -> bool:
        return bool(options["rebuy"])

    def rebuy_lives(self, options: Mapping[str, Any]) -> int:
        return int(options.get("rebuy_lives", 1))

    def describe(self, rules: Rules, options: Mapping[str, Any], entries: int) -> list[Message]:
        if entries < 2:
            return [too_few_yet()]
        words = [
            say_count(
                "lives_plan",
                "%(entries)s entries start with %(count)s life each.",
                "%(entries)s entries start with %(count)s lives each.",
                options["lives"],
                entries=entries,
            ),
            say("lives_rule", "Every round is drawn afresh. A loss costs a life; a bye does not."),
            say_count(
                "lives_length",
                "It takes at least %(count)s match to find the winner.",
                "It takes at least %(count)s matches to find the winner.",
                (entries - 1) * options["lives"],
            ),
        ]
        if options["rebuy"]:
            rebuy = say_count(
                "lives_rebuy",
                "Whoever goes out may buy %(count)s more life, once, before the next draw.",
                "Whoever goes out may buy %(count)s more lives, once, before the next draw.",
                self.rebuy_lives(options),
            )
            words.append(rebuy)
        return words

    def draw(self, stage: Stage) -> Draw:
        history.require_results(stage)
        resting = {entrant.id for entrant in stage.active if entrant.resting}
        alive = self.due(stage)
        playing = [entry for entry in alive if entry not in resting]
        if len(playing) < 2:
            raise history.too_few(2)
        Random(stage.seed).shuffle(playing)
        level, met = dict.fromkeys(playing, 0), history.meetings(stage)
        pairs, byes = pair_up(playing, level, met, history.byes_had(stage))
        pairs = FirstSeats.of(stage).seat_round(pairs, level, met)
        rested = tuple(entry for entry in alive if entry in resting)
        return history.with_warnings(stage, Draw(tuple(map(Pairing, pairs)), tuple(byes), rested))

    def accept(self, stage: Stage, draw: Draw) -> Draw:
        history.require_results(stage)
        history.require_tables_of_two(draw)
        lives = self.lives(stage)
        for entry in (*(e for pairing in draw.tables for e in pairing.entries), *draw.byes):
            if not lives[entry]:
                message = say("no_lives", "%(entry)s has no lives left.", entry=Ref("entry", entry))
                raise Refusal(message, "tables")
        absent = tuple(entry for entry in draw.absent if lives[entry])
        return history.with_warnings(stage, replace(draw, absent=absent))

    def is_over(self, stage: Stage) -> bool:
        return bool(stage.rounds) and history.all_results_in(stage) and len(self.due(stage)) < 2

    def describe_rounds_out(self, scheme: PointsScheme) -> list[Message]:
        return [say("rule_lives_out", "Being absent costs a life, unless it is excused.")]

    def due(self, stage: Stage) -> list[int]:
        lives = self.lives(stage)
        return [entrant.id for entrant in stage.active if lives[entrant.id]]

    def undecided(self, stage: Stage) -> set[int]:
        return set(self.due(stage))

    def lives(self, stage: Stage) -> Mapping[int, int]:
        return {entry: max(left, 0) for entry, left in _Tally(stage, stage.rounds).left.items()}

    def out_in(self, stage: Stage) -> Mapping[int, int]:
        return _Tally(stage, stage.rounds).out_in

    def rebought(self, stage: Stage) -> set[int]:
        return _Tally(stage, stage.rounds).rebought

    def progress(self, stage: Stage) -> Mapping[int, tuple[int, ...]]:
        lives, last_round = self.lives(stage), {}
        for index, round_ in enumerate(stage.rounds, 1):
            seated = [entry for table in round_.tables for entry in table.entries]
            last_round.update(dict.fromkeys((*seated, *round_.byes, *round_.absent), index))
        return {
            each.id: (len(stage.rounds) + 1, lives[each.id])
            if lives[each.id] and not each.withdrawn
            else (last_round.get(each.id, 0), min(lives[each.id], 1))
            for each in stage.entrants
        }

    def undermined(self, stage: Stage, table: int, outcome: Outcome | None) -> Sequence[int]:
        """Tables that seat someone who would have been out. Whoever regains a life plays on."""
        tally = _Tally(stage)
        fallen: list[int] = []
        reached = False
        for round_ in stage.rounds:
            standing = []
            for each in round_.tables:
                if each.id == table:
                    reached = True
                    standing.append(replace(each, outcome=outcome))
                elif reached and any(tally.left[entry] < 1 for entry in each.entries):
                    fallen.append(each.id)
                else:
                    standing.append(each)
            tally.count(replace(round_, tables=tuple(standing)))
        return fallen


class _Tally:
    """Lives, round by round. A rebuy counts only while the losses that led to it stand."""

    def __init__(self, stage: Stage, played: Sequence[Round] = ()) -> None:
        self.entrants = {each.id: each for each in stage.entrants}
        self.numbers = {round_.number for round_ in stage.rounds}
        self.left: dict[int, int] = dict.fromkeys(self.entrants, stage.options["lives"])
        self.out_in: dict[int, int] = {}
        self.rebought: set[int] = set()
        for round_ in played:
            self.count(round_)

    def count(self, round_: Round) -> None:
        for entry in _losers(round_):
            self.left[entry] -= 1
            if self.left[entry] == 0 and entry not in self.out_in:
                self.out_in[entry] = round_.number
                self._rebuy(self.entrants[entry], round_.number)

    def _rebuy(self, entrant: Entrant, out_in: int) -> None:
        bought_after = entrant.rebuy_round or out_in
        if entrant.extra_lives and bought_after >= out_in and bought_after in self.numbers:
            self.left[entrant.id] += entrant.extra_lives
            self.rebought.add(entrant.id)


def _losers(round_: Round) -> Iterator[int]:
    """Staying away costs a life, or it would be the safest way to win."""
    yield from round_.absent
    for table in round_.tables:
        if table.outcome:
            places = table.outcome.places
            yield from (
                entry for entry, place in zip(table.entries, places, strict=True) if place != 1
            )
