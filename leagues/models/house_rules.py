from django.db import models
from django.utils.translation import gettext_lazy as _

from games.rules import Rules, stored_rules
from leagues.models.clubs import LONGEST_NAME, Club


class HouseRules(models.Model):
    """A club's named set of options. An event copies them, so changing these rescores nothing."""

    club = models.ForeignKey(Club, models.CASCADE, "house_rules", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    game = models.CharField(_("game"), max_length=40)
    preset = models.CharField(_("preset"), max_length=40)
    options = models.JSONField(default=dict)

    class Meta:
        ordering = ["game", "name", "id"]
        verbose_name = _("house rules")
        verbose_name_plural = _("house rules")

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return stored_rules(self.game, self.preset, self.options)
