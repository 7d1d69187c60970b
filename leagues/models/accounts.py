"""People who log in, and the secrets that stand in for their passwords."""

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

from leagues.models.clubs import Club, Player, Role


class User(AbstractUser):
    """What a user may do comes from their memberships of clubs."""

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")


class ApiToken(models.Model):
    """Only a digest is kept, so a copy of the database opens nothing. Deleting revokes."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    label = models.CharField(_("label"), max_length=80, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=16)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.label or f"{self.hint}…"


class OneTimeLink(models.Model):
    """A secret address passed on by hand, so that no mail server is needed. Using it deletes it."""

    class Purpose(models.TextChoices):
        SETUP = "setup"
        INVITATION = "invitation"
        PASSWORD = "password"

    purpose = models.CharField(max_length=10, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    made_by = models.ForeignKey(User, models.CASCADE, related_name="+", null=True)
    club = models.ForeignKey(Club, models.CASCADE, related_name="links", null=True)
    role = models.CharField(max_length=10, choices=Role, blank=True)
    note = models.CharField(max_length=80, blank=True)
    account = models.ForeignKey(User, models.CASCADE, related_name="links", null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.note or self.purpose


class PersonalLink(models.Model):
    """Lets a phone act as one player. Only a digest is kept, and deleting revokes."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="links")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"#{self.pk}"
