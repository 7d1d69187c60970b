"""The made-up club's members and calendar."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

# Strongest first. Every surname is a card term, so that nobody takes them for real people.
MEMBERS = (
    "Anna Acorn", "Béla Bell", "Clara Cups", "Dénes Deuce", "Erika Eichel", "Ferdinand Finesse",
    "Gisela Grün", "Hugo Herz", "Ilona Impasse", "Jörg Jack", "Katalin Kontra", "Luca Leaf",
    "Márta Makk", "Nico Nine", "Olga Ober", "Paolo Pip", "Rosa Revoke", "Sándor Spade",
    "Theresa Trump", "Zoltán Zöld",
)  # fmt: skip
JUNIORS = ("Clara Cups", "Hugo Herz", "Luca Leaf", "Nico Nine")

TEAMS = """
Division 1:
Acorn A; The Acorn; Anna Acorn, Erika Eichel, Márta Makk, Udo Unter
Acorn B; The Acorn; Bruno Bummerl, Vera Void, Kurt Kitty
Bell Ringers; The Old Bell; Béla Bell, Dénes Deuce, Sara Schelle, Willi Widow
Cup Bearers; The Three Cups; Clara Cups, Paolo Pip, Carlo Coppe
Heart Throbs; The Red Heart; Hugo Herz, Ilona Impasse, Piroska Piros, Tina Talon
Leaf Turners; The Green Leaf; Luca Leaf, Gisela Grün, Zoltán Zöld
Division 2:
Bell Hops; The Old Bell; Jörg Jack, Nico Nine, Fanny Flush
Spade Work; The Spade; Sándor Spade, Rosa Revoke, Mia Meld, Dora Discard
Trump Cards; The Last Trick; Theresa Trump, Olga Ober, Rudi Ruff
The Kibitzers; The Last Trick; Katalin Kontra, Ferdinand Finesse, Stella Stock
"""

DECKS = (
    *(("french", 52, back) for back in ("red tartan", "blue tartan", "green ivy", "gold stars")),
    *(("french", 52, back) for back in ("black cats", "sailing boats", "poppies", "grey waves")),
    *(("tell", 32, back) for back in ("red diamonds", "blue diamonds", "oak", "vine", "wheat")),
    *(("italian", 40, back) for back in ("lemons", "mosaic")),
)


@dataclass(frozen=True)
class Evening:
    """`days` from today. Today's events stop part of the way through round `running`.

    With `slips`, tables hand in only their totals. The best `play_off` go on to a knock-out.
    One with `places` takes sign-ups.
    """

    slug: str
    name: str
    days: int
    game: str
    format: str
    entries: int
    preset: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    format_options: Mapping[str, Any] = field(default_factory=dict)
    team_size: int = 1
    running: int | None = None
    slips: bool = False
    play_off: int = 0
    places: int | None = None


def snapszer_night(slug: str, name: str, days: int, entries: int, **more: Any) -> Evening:
    return Evening(
        slug, name, days, "snapszer", "rotation", entries, "series", {}, {"rounds": 3}, **more
    )


PROGRAMME = (
    snapszer_night("snapszer-1", "Snapszer night 1", -84, 16, slips=True),
    Evening(
        "preisschnapsen",
        "Preisschnapsen",
        -77,
        "schnapsen",
        "lives",
        10,
        format_options={"lives": 2},
        slips=True,
    ),
    Evening(
        "rummy",
        "Rummy afternoon",
        -70,
        "points",
        "free",
        4,
        options={"deals": 5, "lowest_wins": True},
    ),
    snapszer_night("snapszer-2", "Snapszer night 2", -63, 16, slips=True),
    Evening("whist", "German Whist league", -56, "german_whist", "round_robin", 6, play_off=4),
    Evening(
        "truc", "Le Truc for pairs", -49, "le_truc", "double_knockout", 4, "single", team_size=2
    ),
    snapszer_night("snapszer-3", "Snapszer night 3", -42, 20, slips=True),
    Evening("briscola", "Briscola for pairs", -35, "briscola", "round_robin", 4, team_size=2),
    Evening("chiamata", "Briscola Chiamata evening", -28, "briscola_chiamata", "free", 10),
    Evening(
        "sixty-six",
        "Sixty-Six cup",
        -21,
        "sixty_six",
        "knockout",
        7,
        format_options={"third_place": True},
    ),
    Evening("kettes", "Kettes snapszer cup", -20, "snapszer_two", "knockout", 4),
    Evening("harmas", "Snapszer for three", -19, "snapszer_three", "free", 3),
    Evening("bauern", "Bauernschnapsen", -18, "bauernschnapsen", "knockout", 4, team_size=2),
    Evening("dreier", "Dreierschnapsen", -17, "dreierschnapsen", "free", 6),
    Evening(
        "briscola-drive",
        "Briscola drive",
        -16,
        "briscola",
        "drive",
        8,
        "five_deals",
        format_options={"rounds": 7},
        slips=True,
    ),
    snapszer_night("snapszer-4", "Snapszer night 4", -14, 12),
    Evening("snerts", "Snerts marathon", -7, "snerts", "free", 8),
    Evening("snerts-corner", "Snerts corner", 0, "snerts", "free", 4, "nerts", running=1),
    Evening(
        "schnapsen-open",
        "Schnapsen open",
        0,
        "schnapsen",
        "swiss",
        10,
        format_options={"rounds": 4},
        running=3,
    ),
    Evening(
        "truc-drive",
        "Progressive Le Truc drive",
        0,
        "le_truc",
        "drive",
        13,
        "single",
        format_options={"rounds": 6, "movement": "progressive"},
        running=2,
    ),
    snapszer_night("snapszer-5", "Snapszer night 5", 0, 16, running=2),
    Evening(
        "schnapsen-cup", "Schnapsen cup", 7, "schnapsen", "knockout", 12, "tournament", places=16
    ),
    snapszer_night("snapszer-6", "Snapszer night 6", 14, 14),
)
