"""Which of a club's players a typed or imported name stands for."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from leagues.core.names import name_key
from leagues.core.similar_names import similar_names
from leagues.models import Club, Player
from leagues.players.services.former_names import holders_by_digest, name_digest


class Roster:
    """`picked` are names that someone chose from a list, so they mean exactly that label."""

    def __init__(self, club: Club, picked: Iterable[str] = ()) -> None:
        self.club = club
        self.picked = set(map(name_key, picked))
        self.players: list[Player] = []
        self.by_label: dict[str, Player] = {}
        self.by_name: dict[str, list[Player]] = defaultdict(list)
        for player in Player.objects.filter(club=club.pk, forgotten=False):
            self.add(player)

    def add(self, player: Player) -> None:
        self.players.append(player)
        self.by_label[name_key(str(player))] = player
        self.by_name[player.name_key].append(player)

    def candidates(self, name: str) -> list[Player]:
        """Several where namesakes fit. "Anna Berger (senior)" means one of them."""
        key = name_key(name)
        labelled = self.by_label.get(key)
        if labelled and (labelled.distinction or key in self.picked):
            return [labelled]
        return self.by_name.get(key, [])

    def former(self, name: str) -> Player | None:
        """Who holds the results of a name that no member has now. They may be forgotten."""
        if not self._former_holders or self.candidates(name):
            return None
        return self._former_holders.get(name_digest(self.club, name))

    @cached_property
    def _former_holders(self) -> dict[str, Player]:
        return holders_by_digest(self.club)

    def similar(self, new_names: Iterable[str]) -> dict[str, list[str]]:
        return similar_names(new_names, map(str, self.players))
