import pytest

from tests.night import Night
from tests.processes import Installation
from tests.servers import Postgres, Redis


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path):
    """An installation with the embedded runner, not yet serving."""
    url = request.getfixturevalue("postgres").new_database() if request.param != "sqlite" else ""
    with Installation(tmp_path, DATABASE_URL=url) as site:
        site.token = site.add_superuser("ann")
        yield site


@pytest.fixture
def hosted(tmp_path, postgres, redis):
    """A night under way on PostgreSQL and Redis. Tests start the workers they want."""
    settings = {"DATABASE_URL": postgres.new_database(), "CELERY_BROKER_URL": redis.url()}
    with Installation(tmp_path, **settings) as site:
        site.serve()
        yield Night(site, site.add_superuser("ann"))
