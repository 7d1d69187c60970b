from functools import cached_property

from django.db import models
from django.db.models import OuterRef, Subquery
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.messages import Message
from leagues.models.events import Entry, Event, Stage
from scoring import records
from scoring.brackets.layout import THIRD_PLACE_SLOT
from scoring.brackets.titles import THIRD_PLACE
from scoring.formats.base import Draw
from scoring.formats.registry import FORMATS


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, "rounds")
    stage = models.ForeignKey(Stage, models.CASCADE, "rounds")
    number = models.PositiveIntegerField(_("number"))
    date = models.DateField(_("date"))
    drawn_at = models.DateTimeField(default=timezone.now)
    seed = models.PositiveIntegerField(default=0)
    by_hand = models.BooleanField(default=False)
    plan = models.JSONField(null=True, blank=True)
    warnings = models.JSONField(default=list, blank=True)
    clock_ends_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_round_per_number")
        ]

    def __str__(self) -> str:
        return self.names.of(self.number)

    @cached_property
    def names(self) -> "RoundNames":
        return RoundNames(self.event_id)


class RoundNames:
    """What an event's rounds are called, from one query: "Round 2", or in a bracket "Final"."""

    def __init__(self, event_id: int) -> None:
        self.event_id = event_id

    @cached_property
    def titles(self) -> dict[int, Message]:
        """Of the rounds that have more than a number, whether or not they are drawn yet."""
        brackets = [key for key, format_ in FORMATS.items() if format_.has_bracket]
        rounds = Round.objects.filter(event=self.event_id)
        later_stage = rounds.filter(stage__number__gt=OuterRef("stage__number"))
        firsts = rounds.filter(stage__format__in=brackets, plan__isnull=False).annotate(
            end=Subquery(later_stage.values("number")[:1])
        )
        titles = {}
        for first in firsts.select_related("stage__event").defer("warnings", "stage__lineup"):
            stage, drawn = first.stage, (records.Round(first.number, plan=first.plan),)
            rules = stage.event.match_rules
            plain = records.Stage(stage.format, rules, stage.format_options, (), drawn)
            for number, title in stage.kind.round_titles(plain).items():
                # A bracket that needs no second final leaves that number to the next stage.
                if first.end is None or number < first.end:
                    titles[number] = title
        return titles

    def title(self, number: int, slot: str = "") -> Message | None:
        """A match's `slot` tells the one for third place from the final beside it."""
        return THIRD_PLACE if slot == THIRD_PLACE_SLOT else self.titles.get(number)

    def of(self, number: int, slot: str = "") -> str:
        title = self.title(number, slot)
        return gettext(title.text) if title else numbered_round(number)

    def short(self, number: int, slot: str = "") -> str:
        """For a list of rounds, where a number says enough."""
        return self.of(number, slot) if self.title(number, slot) else str(number)


def numbered_round(number: int) -> str:
    return gettext("Round %(number)s") % {"number": number}


class SitOut(models.Model):
    class Kind(models.TextChoices):
        BYE = "bye", _("Bye")
        RESTED = "rested", _("Sitting out")
        ABSENT = "absent", _("Absent")

    round = models.ForeignKey(Round, models.CASCADE, "sit_outs")
    entry = models.ForeignKey(Entry, models.RESTRICT, "sit_outs")
    kind = models.CharField(max_length=10, choices=Kind)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["round", "entry"], name="sits_out_once")]

    def __str__(self) -> str:
        return str(self.get_kind_display())

    @classmethod
    def by_kind(cls, draw: Draw) -> dict[str, tuple[int, ...]]:
        return {cls.Kind.BYE: draw.byes, cls.Kind.RESTED: draw.rested, cls.Kind.ABSENT: draw.absent}
