"""The names in a spreadsheet: whom each means, and what to say about the new ones."""

from collections.abc import Iterable, Mapping

from games.errors import Refusal
from games.messages import Message, say, say_count
from leagues.core.names import name_key
from leagues.models import Club, Player, SourceName
from leagues.players.services.former_names import name_digest
from leagues.players.services.roster import Roster
from leagues.transfer.spreadsheets.table import some

MOST_SIMILAR_NOTICES = 30


class SheetRoster(Roster):
    """Also knows whom a source's names stood for last time, and names that members once had."""

    def __init__(self, club: Club, picked: Iterable[str] = (), source: int | None = None) -> None:
        super().__init__(club, picked)
        rows = SourceName.objects.filter(source=source, source__club=club.pk) if source else None
        ids = dict(rows.values_list("digest", "player")) if rows is not None else {}
        players = {player.pk: player for player in self.players}
        if ids:
            players |= Player.objects.filter(club=club.pk, forgotten=True).in_bulk()
        self.as_before = {digest: players[pk] for digest, pk in ids.items() if pk in players}

    def candidates(self, name: str) -> list[Player]:
        found = super().candidates(name)
        if not self.as_before or name_key(name) in self.picked:
            return found
        before = self.as_before.get(name_digest(self.club, name))
        return [before] if before and not (before.forgotten and found) else found

    def meant_by(self, name: str) -> Player | None:
        """`None` for a new name, and for one that fits several."""
        found = self.candidates(name)
        return found[0] if len(found) == 1 else self.former(name)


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
    return found[0] if found else roster.former(name)


def notices_about_other_names(players: Mapping[str, Player]) -> list[Message]:
    """Names whose results go to a member who is called something else."""
    others = [
        f"{name} → {player}"
        for name, player in players.items()
        if name_key(name) not in (name_key(player.name), name_key(str(player)))
    ]
    message = say("other_names", "Names that stand for others: %(names)s.", names=some(others))
    return [message] if others else []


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
