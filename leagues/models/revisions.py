from django.db import models

from leagues.models.clubs import Club


class Revision(models.Model):
    """A random number that stands for the club's latest change, or for one of several at once.

    The database does not check the club, since that would wait for whoever is saving it.
    """

    id = models.BigIntegerField(primary_key=True)
    club = models.ForeignKey(Club, models.CASCADE, "+", db_constraint=False)

    def __str__(self) -> str:
        return str(self.pk)
