from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leagues.models.events import Entry, Event, Stage
from scoring.formats.base import Draw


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
        return str(_("Round %(number)s") % {"number": self.number})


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
