"""Doubling a deal: the fact `kontra` counts the doublings said, and `max_kontra` limits them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from games.base import Options, Scored
from games.errors import Refusal
from games.fields import Field, Named
from games.messages import Message, say, term
from games.statistics import Tally, share
from games.sums import Factor

BY_TURNS_RULE = say(
    "rule_kontra",
    "An opponent may double before the first card, and the sides then take turns. The "
    "steps are: %(ladder)s.",
)


@dataclass(frozen=True)
class Ladder:
    """What a game's players call doubling, and each of its steps from 0."""

    label: Message
    steps: Mapping[int, Message]

    def fact(self, **asked: Any) -> Named:
        return Named("kontra", self.label, 0, max(self.steps), self.steps, default=0, **asked)

    def option(self, default: int) -> Named:
        label = term("Highest doubling")
        return Named("max_kontra", label, 0, max(self.steps), self.steps, default=default)

    def check(self, kontra: int, options: Options) -> None:
        if kontra > options["max_kontra"]:
            message = say(
                "kontra_too_high",
                "These rules do not allow %(said)s. The limit is: %(most)s. "
                "Choose a lower doubling, or change the event’s rules.",
                said=self.steps[kontra],
                most=self.steps[options["max_kontra"]],
            )
            raise Refusal(message, "kontra")

    def factor(self, kontra: int, options: Options) -> Factor:
        self.check(kontra, options)
        return self.steps[kontra], 2**kontra

    def describe(self, options: Options, rule: Message = BY_TURNS_RULE) -> Message:
        steps = [
            Message("doubling", "%(name)s ×%(factor)s", {"name": name, "factor": 2**step})
            for step, name in self.steps.items()
            if 0 < step <= options["max_kontra"]
        ]
        if not steps:
            return say("rule_no_kontra", "Nobody may double.")
        return replace(rule, params={"ladder": steps})


KONTRA = Ladder(
    term("Kontra"),
    {
        0: term("No Kontra"),
        1: term("Kontra"),
        2: term("Rekontra"),
        3: term("Subkontra"),
        4: term("Mordkontra"),
        5: term("Hirschkontra"),
        6: term("Fedák Sári"),
        7: term("Kerekes bicikli"),
    },
)
# Not called Kontra, so that nobody doubles a Kontraschnapser for its name.
SPRITZEN = Ladder(
    term("Spritzen"),
    {
        0: term("Not doubled"),
        1: term("Gespritzt"),
        2: term("Retour"),
        3: term("Re"),
        4: term("4th doubling"),
        5: term("5th doubling"),
    },
)


def fully_doubled(value: int, options: Options) -> int:
    return value << int(options["max_kontra"])


def allowed_doublings(facts: tuple[Field, ...], options: Options) -> tuple[Field, ...]:
    """These facts, offering only the doublings that the options allow."""
    most, offered = options["max_kontra"], list[Field]()
    for fact in facts:
        if fact.name != "kontra" or not isinstance(fact, Named):
            offered.append(fact)
        elif most:
            names = {step: fact.names[step] for step in range(most + 1)}
            offered.append(replace(fact, most=most, names=names))
    return tuple(offered)


def tally_doubled(deals: Sequence[Scored], side: int) -> Tally:
    won = (score.points[side] > 0 for facts, score in deals if facts["kontra"])
    return share("kontras_won", term("Kontras won"), won)
