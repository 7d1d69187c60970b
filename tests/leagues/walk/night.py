"""The facts of the only event, at one moment."""

from functools import cached_property

from leagues.models import Round, SitOut
from scoring.formats.registry import FORMATS

SIT_OUTS = {"byes": "bye", "rested": "rested", "absent": "absent"}


class Night:
    """Each part is read when it is first needed, so make a new one after every change."""

    def __init__(self, api, path):
        self.api, self.path = api, path

    def listed(self, route):
        return self.api.get(f"{self.path}{route}/?page_size=1000")["results"]

    event = cached_property(lambda self: self.api.get(self.path))
    stages = cached_property(lambda self: self.listed("stages"))
    entries = cached_property(lambda self: self.listed("entries"))
    penalties = cached_property(lambda self: self.listed("penalties"))

    @cached_property
    def rounds(self):
        """As the API gives them one by one, which would take most of a walk's time."""
        scorecards = self.listed("scorecards")
        sit_outs = list(SitOut.objects.order_by("pk").values_list("round__number", "kind", "entry"))
        numbers = Round.objects.order_by("number").values_list("number", "stage__number")
        return [
            {
                "number": number,
                "stage": stage,
                "scorecards": [each for each in scorecards if each["round"] == number],
                **{
                    name: [entry for *where, entry in sit_outs if where == [number, kind]]
                    for name, kind in SIT_OUTS.items()
                },
            }
            for number, stage in numbers
        ]

    @property
    def stage(self):
        """The one being played."""
        return self.stages[self.rounds[-1]["stage"] - 1 if self.rounds else 0]

    @property
    def format(self):
        return FORMATS[self.stage["format"]]

    def ids(self, **wanted):
        return [each["id"] for each in self.entries if wanted.items() <= each.items()]

    def scorecards(self, *states):
        return [each for r in self.rounds for each in r["scorecards"] if each["state"] in states]


def seated_in(round_):
    tables = [each["entries"] for each in round_["scorecards"] if each["state"] != "void"]
    return [entry for table in tables for entry in table]


def placed_in(round_):
    """Everyone with a seat or a reason to have none."""
    return [*seated_in(round_), *(entry for name in SIT_OUTS for entry in round_[name])]
