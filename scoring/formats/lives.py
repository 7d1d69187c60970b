"""Preisschnapsen with lives: a fresh draw every round, until one entry is left."""

from collections import Counter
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
from scoring.pairing.pairs import pair_up
from scoring.records import Round, Stage


class Lives(Format):
    key = "lives"
    name = term("Preisschnapsen with lives")
    summary = term("A fresh draw every round. Each loss costs a life, and the last one left wins.")
    eliminates = True
    counts_lives = True
    changeable_options = ("rebuy",)

    def suits(self, game: Game) -> bool:
        return 2 in game.table_sizes

    def options(self, game: Game) -> tuple[Field, ...]:
        return (
            Whole("lives", term("Lives"), 1, 20, default=3),
            Flag(
                "rebuy",
                term("Allow a rebuy"),
                help=term("An entry that is out may buy one more life, once."),
                default=False,
            ),
        )

    def allows_rebuy(self, options: Mapping[str, Any]) -> bool:
        return bool(options["rebuy"])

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
            words.append(say("lives_rebuy", "Whoever is out may buy one more life, once."))
        return words

    def draw(self, stage: Stage) -> Draw:
        history.require_results(stage)
        resting = {entrant.id for entrant in stage.active if entrant.resting}
        alive = self.due(stage)
        playing = [entry for entry in alive if entry not in resting]
        if len(playing) < 2:
            raise history.too_few(2)
        Random(stage.seed).shuffle(playing)
        level = dict.fromkeys(playing, 0)
        pairs, byes = pair_up(playing, level, history.meetings(stage), history.byes_had(stage))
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

    def due(self, stage: Stage) -> list[int]:
        lives = self.lives(stage)
        return [entrant.id for entrant in stage.active if lives[entrant.id]]

    def undecided(self, stage: Stage) -> set[int]:
        return set(self.due(stage))

    def lives(self, stage: Stage) -> Mapping[int, int]:
        lost = Counter(entry for round_ in stage.rounds for entry in _losers(round_))
        return {entry: max(lives - lost[entry], 0) for entry, lives in _at_start(stage).items()}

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
        lives = _at_start(stage)
        fallen: list[int] = []
        reached = False
        for round_ in stage.rounds:
            standing = []
            for each in round_.tables:
                if each.id == table:
                    reached = True
                    standing.append(replace(each, outcome=outcome))
                elif reached and any(lives[entry] < 1 for entry in each.entries):
                    fallen.append(each.id)
                else:
                    standing.append(each)
            for entry in _losers(replace(round_, tables=tuple(standing))):
                lives[entry] -= 1
        return fallen


def _at_start(stage: Stage) -> dict[int, int]:
    return {each.id: stage.options["lives"] + each.extra_lives for each in stage.entrants}


def _losers(round_: Round) -> Iterator[int]:
    """Staying away costs a life, or it would be the safest way to win."""
    yield from round_.absent
    for table in round_.tables:
        if table.outcome:
            places = table.outcome.places
            yield from (
                entry for entry, place in zip(table.entries, places, strict=True) if place != 1
            )
