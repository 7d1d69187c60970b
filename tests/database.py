"""Emptying the test database between tests.

Django's own way also deletes and recreates every permission and content type, and reconnects.
"""

from functools import cache

from django.db import connection, reset_queries, transaction

# Filled by migrating, and changed by nothing in Kibitz.
KEPT = {"auth_permission", "django_content_type", "django_migrations"}


@cache
def _deletions():
    tables = sorted(set(connection.introspection.table_names()) - KEPT)
    return [f"DELETE FROM {connection.ops.quote_name(table)}" for table in tables]


def empty():
    if connection.in_atomic_block or connection.errors_occurred:
        connection.close()
    reset_queries()  # The list has a limit, beyond which counting queries would see none.
    # Foreign keys are checked at the commit, so any order will do. On PostgreSQL, deleting a
    # few rows is far quicker than TRUNCATE.
    with transaction.atomic(), connection.cursor() as cursor:
        for deletion in _deletions():
            cursor.execute(deletion)
