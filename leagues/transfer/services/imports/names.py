"""The names in a spreadsheet: whom each means, and what to say about the new ones."""

from games.errors import Refusal
from games.messages import Message, say, say_count
from leagues.models import Player
from leagues.players.services.roster import Roster
from leagues.transfer.spreadsheets.table import some

MOST_SIMILAR_NOTICES = 30


def find_player(roster: Roster, name: str) -> Player | None:
    found = roster.candidates(name)
    if len(found) > 1:
        message = say(
            "namesakes_in_sheet",
            "“%(name)s” could be any of these players: %(players)s. Say who is meant.",
            name=name,
            players=[str(player) for player in found],
        )
        raise Refusal(message, "names")
    return found[0] if found else None


def notices_about(roster: Roster, new_names: list[str]) -> list[Message]:
    if not new_names:
        return []
    listed = say_count(
        "new_players",
        "%(count)s player is new to the club: %(names)s.",
        "%(count)s players are new to the club: %(names)s.",
        len(new_names),
        names=some(new_names),
    )
    alike = [
        say(
            "similar_names",
            "“%(name)s” is very like %(others)s. They are kept apart as different people.",
            name=name,
            others=some([f"“{other}”" for other in others]),
        )
        for name, others in roster.similar(new_names).items()
    ]
    if len(alike) > MOST_SIMILAR_NOTICES:
        more = len(alike) - MOST_SIMILAR_NOTICES
        alike[MOST_SIMILAR_NOTICES:] = [
            say("more_similar_names", "More names that are like others: %(more)s.", more=more)
        ]
    return [listed, *alike]
