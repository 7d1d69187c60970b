"""Telling, in one small query, whether anything at all has changed in a club.

A save raises its event's version and nothing else, so the event is among the few that await
publishing. Publishing it, and every change that is logged for the club itself, makes a revision.
"""

import secrets

from django.db import connection

from leagues.core.statements import Statement, run_together
from leagues.models import Event, GameHistory, Season

# Takes the club's id for each blank. Rows that await publishing have an index of their own.
STATE_OF_CLUB = " UNION ALL ".join(
    [
        "SELECT 'club', id, 0 FROM leagues_club WHERE id = %s",
        "SELECT 'revision', id, 0 FROM leagues_revision WHERE club_id = %s",
        *(
            f"SELECT '{model._meta.model_name}', id, version FROM {model._meta.db_table}"
            " WHERE club_id = %s AND version > published_version"
            for model in (Event, Season, GameHistory)
        ),
    ]
)


def revise(club_id: int) -> None:
    """Call in the transaction of the change. It waits for nobody, so it cannot deadlock.

    A revision that another transaction is replacing is left to it. Each adds a new number,
    so in whatever order they commit, the club never looks as it did before.
    """
    unless_taken = " FOR UPDATE SKIP LOCKED" if connection.vendor == "postgresql" else ""
    run_together(
        Statement(
            "DELETE FROM leagues_revision WHERE id IN"
            f" (SELECT id FROM leagues_revision WHERE club_id = %s{unless_taken})",
            [club_id],
        ),
        Statement(
            "INSERT INTO leagues_revision (id, club_id) VALUES (%s, %s)",
            [secrets.randbits(63), club_id],
        ),
    )
