"""Made-up names for the tests of searching and sorting, which the browser's tests share."""

from leagues.core.actors import COMMAND
from leagues.events.services import entries
from leagues.players.services.players import add_player
from tests import factories

# What is typed, a name, and whether the one finds the other.
SEARCHES = [
    ("gruen", "Eva Grün", True),
    ("grun", "Eva Grün", True),
    ("GRÜN", "Eva Grün", True),
    ("gru\u0308n", "Eva Gruen", True),
    ("grün", "Eva Gruen", True),
    ("grün", "Eva Grun", True),
    ("gruen", "Eva Grun", False),
    ("manul", "Manuel Roth", False),
    ("uel", "Manuel Roth", True),
    ("gross", "Jan Groß", True),
    ("GROẞ", "Jan Gross", True),
    ("roessler", "Ida Rößler", True),
    ("tuzko adam", "Ádám Tűzkő", True),
    ("tuezkoe", "Ádám Tűzkő", True),
    ("mueller-ludenscheidt, jorg", "Jörg Müller-Lüdenscheidt", True),
    ("o'brien", "Zoë O’Brien", True),
    ("obrien zoe", "Zoë O’Brien", True),
    ("lucja zolc", "Łucja Żółć", True),
    ("soeren", "Søren Ek", True),
    ("eva roth", "Eva Grün", False),
    ("%", "Eva Grün", False),
    (".*", "Eva Grün", False),
    ("  ", "Eva Grün", True),
]

ALPHABETS = {
    "de": "Aal, Ábel, Adél, Ärger, Arm, Bar, Bär, Bart, Csaba, Czinege, Große, Grosz, Nagy Zita, "
    "Nagyfalvi, O’Brien, Oakes, Ödön, Ottó, Team 2, Team 10, Team A, Zsolt, Zulejka",
    "hu": "Ábel, Adél, Agar, Ágár, Czinege, Csaba, Dzurilla, Dzsenifer, Guth, Gyula, Kasza, "
    "Kaszinó, Kassza, Kaszt, Luca, Lyka, Nusi, Nyári, Ottó, Ózdi, Ödön, Őrs, Özséb, Süle, Szabó, "
    "Team 2, Team 10, Tüske, Tyukodi, Uzon, Űrge, Üveges, Zulejka, Zsolt",
}
ALPHABETS["en"] = ALPHABETS["de"]


def named_pairs(club, format="swiss"):
    """Four pairs, of which the Aces are Eva Grün and Jan Groß."""
    event = factories.make_event(club, "briscola", format)
    pairs = {
        "Aces": ["Eva Grün", "Jan Groß"],
        "Kings": ["Ida Roth", "Max Gruenwald"],
        "Queens": ["Uta Lang", "Kai Kurz"],
        "Jacks": ["Ute Alt", "Tom Neu"],
    }
    teams = [
        entries.Team([add_player(club, name, COMMAND).pk for name in names], called)
        for called, names in pairs.items()
    ]
    entries.add_entries(event, teams, COMMAND)
    return event
