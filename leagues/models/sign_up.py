from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leagues.models.clubs import LONGEST_NAME, Player
from leagues.models.events import Entry, Event


class SignUp(models.Model):
    """Someone's request to play in an event. The waiting list is in the order of ids."""

    class State(models.TextChoices):
        PENDING = "pending", _("Waiting for approval")
        WAITING = "waiting", _("On the waiting list")
        ENTERED = "entered", _("Entered")

    event = models.ForeignKey(Event, models.CASCADE, "sign_ups")
    state = models.CharField(max_length=10, choices=State)
    # As a stranger typed it. Empty for a member who came by their personal link.
    name = models.CharField(_("name"), max_length=LONGEST_NAME, blank=True)
    player = models.ForeignKey(Player, models.CASCADE, "sign_ups", null=True, blank=True)
    entry = models.OneToOneField(
        Entry, models.CASCADE, related_name="sign_up", null=True, blank=True
    )
    at = models.DateTimeField(default=timezone.now)
    # Digests of the private link, and of the address that a stranger wrote from.
    digest = models.CharField(max_length=64, blank=True, db_index=True)
    origin = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"#{self.pk}"
