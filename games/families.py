"""The headings that games are listed under."""

from games.messages import term

SCHNAPSEN = term("Schnapsen family")
SNAPSZER = term("Hungarian Snapszer")
BRISCOLA = term("Briscola")
OTHER = term("Other games")

FAMILIES = (SCHNAPSEN, SNAPSZER, BRISCOLA, OTHER)
