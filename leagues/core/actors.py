"""Who makes a change. Every service that writes is told, and the log keeps it."""

from enum import Enum

from leagues.models import Player, User


class NoAccount(Enum):
    COMMAND = "command"
    TABLE_LINK = "table_link"
    VISITOR = "visitor"


# Whoever runs `kibitz …` on the server, or a program that calls the services.
COMMAND = NoAccount.COMMAND
# Whoever holds the link of the scorecard being changed.
TABLE_LINK = NoAccount.TABLE_LINK
# Anyone at all, signing up for a public event.
VISITOR = NoAccount.VISITOR

# A member of staff acts as their account, and the holder of a personal link as that player.
Actor = User | Player | NoAccount


def is_staff(actor: Actor) -> bool:
    return isinstance(actor, User) or actor is COMMAND


def player_of(actor: Actor) -> Player | None:
    return actor if isinstance(actor, Player) else None


def account_of(actor: Actor) -> User | None:
    return actor if isinstance(actor, User) else None
