import gc
from random import Random
from types import SimpleNamespace

import pytest
from django.utils import translation

from leagues.models import Role
from tests import database, factories


def pytest_collection_finish():
    gc.freeze()  # What is imported by now stays, so the collector need not search it again.


@pytest.fixture(autouse=True)
def seeded_lots(request, monkeypatch):
    """Lots and draws come out the same on every run of a test."""
    random = Random(request.node.name)
    source = SimpleNamespace(randbits=lambda bits: random.randrange(2**bits))
    monkeypatch.setattr("leagues.models.events.secrets", source)


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language active."""
    translation.deactivate()


@pytest.fixture
def transactional_db(django_db_setup, django_db_blocker):
    """Stands in for pytest-django's fixture of this name, with a quicker way to clean up."""
    with django_db_blocker.unblock():
        yield
        database.empty()


@pytest.fixture
def club(transactional_db):
    """Commits are real, so standings are published inline after every write."""
    return factories.make_club()


@pytest.fixture
def owner(club):
    return factories.make_staff(club, Role.OWNER)


@pytest.fixture
def director(club):
    return factories.make_staff(club, Role.DIRECTOR)


@pytest.fixture
def scorer(club):
    return factories.make_staff(club, Role.SCORER)
