"""Which threads a request runs on. Each lane has its own queue, so no crowd delays a score."""

from enum import Enum
from wsgiref.types import WSGIEnvironment

TOKEN_SCHEMES = ("token", "bearer")
# Whoever comes here without a log-in or a table link is turned away before any real work.
FOR_SCORERS = ("/admin/", "/t/", "/static/")
DOWNLOADS = (".csv", ".xlsx", "picture.png")


class Lane(Enum):
    """The value is its number of threads. Each keeps a database connection."""

    STAFF = 8  # They may all be waiting for the write lock.
    VISITORS = 3
    # One at a time, so the second to ask for a download finds it in the page cache.
    HEAVY = 1


def lane_for(environ: WSGIEnvironment) -> Lane:
    path = environ["PATH_INFO"]
    if claims_a_token(environ) or (path.startswith(FOR_SCORERS) and path != "/admin/login/"):
        return Lane.STAFF
    if path.endswith(DOWNLOADS) or (
        path.startswith("/api/") and environ["REQUEST_METHOD"] == "POST"
    ):
        return Lane.HEAVY
    return Lane.VISITORS


def claims_a_token(environ: WSGIEnvironment) -> bool:
    """The API checks the claim before it reads a body or does any work."""
    scheme = environ.get("HTTP_AUTHORIZATION", "").partition(" ")[0]
    return scheme.lower() in TOKEN_SCHEMES and environ["PATH_INFO"].startswith("/api/")
