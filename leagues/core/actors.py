"""Who makes a change. Every service that writes is told, and the log keeps it."""

from enum import Enum

from leagues.models import User


class NoAccount(Enum):
    COMMAND = "command"
    TABLE_LINK = "table_link"


# Whoever runs `kibitz …` on the server, or a program that calls the services.
COMMAND = NoAccount.COMMAND
# Whoever holds the link of the scorecard being changed.
TABLE_LINK = NoAccount.TABLE_LINK

# A member of staff acts as their account.
Actor = User | NoAccount


def account_of(actor: Actor) -> User | None:
    return actor if isinstance(actor, User) else None
