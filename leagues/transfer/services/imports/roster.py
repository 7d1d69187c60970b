"""Which of a club's players the names in a sheet stand for."""

from collections import defaultdict
from collections.abc import Iterable

from games.errors import Refusal
from games.messages import Message, say, say_count
from leagues.core.names import name_key
from leagues.core.similar_names import similar_names
from leagues.models import Club, Player
from leagues.transfer.spreadsheets.choices import Choices
from leagues.transfer.spreadsheets.table import some

MOST_SIMILAR_NOTICES = 30


class Roster:
    def __init__(self, club: Club, choices: Choices) -> None:
        self.players = list(Player.objects.filter(club=club.pk, forgotten=False))
        self.picked = {name_key(name) for name in choices.names.values()}
        self.by_label = {name_key(str(player)): player for player in self.players}
        self.by_name = defaultdict(list)
        for player in self.players:
            self.by_name[player.name_key].append(player)

    def candidates(self, name: str) -> list[Player]:
        """A namesake is meant only by their full label, or by being picked in so many words."""
        key = name_key(name)
        labelled = self.by_label.get(key)
        if labelled and (labelled.distinction or key in self.picked):
            return [labelled]
        return self.by_name.get(key, [])

    def find(self, name: str) -> Player | None:
        found = self.candidates(name)
        if len(found) > 1:
            message = say(
                "namesakes_in_sheet",
                "“%(name)s” could be any of these players: %(players)s. Say who is meant.",
                name=name,
                players=[str(player) for player in found],
            )
            raise Refusal(message, "names")
        return found[0] if found else None

    def similar(self, new_names: Iterable[str]) -> dict[str, list[str]]:
        return similar_names(new_names, map(str, self.players))

    def notices(self, new_names: list[str]) -> list[Message]:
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
            for name, others in self.similar(new_names).items()
        ]
        if len(alike) > MOST_SIMILAR_NOTICES:
            more = len(alike) - MOST_SIMILAR_NOTICES
            alike[MOST_SIMILAR_NOTICES:] = [
                say("more_similar_names", "More names that are like others: %(more)s.", more=more)
            ]
        return [listed, *alike]
