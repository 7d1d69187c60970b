from django.db import models
from django.utils.translation import gettext_lazy as _

from leagues.models.clubs import LONGEST_NAME
from leagues.models.events import Event, money


class Prize(models.Model):
    """For a place in the event, or among those of a category."""

    event = models.ForeignKey(Event, models.CASCADE, "prizes")
    place = models.PositiveSmallIntegerField(_("place"))
    category = models.CharField(_("category"), max_length=LONGEST_NAME, blank=True)
    thing = models.CharField(_("thing"), max_length=LONGEST_NAME, blank=True)
    amount = money(_("amount"))
    # In per cent of the takings.
    share = models.DecimalField(_("share"), max_digits=5, decimal_places=2, null=True, blank=True)

    class Meta:
        ordering = ["category", "place", "id"]

    def __str__(self) -> str:
        return f"#{self.pk}"
