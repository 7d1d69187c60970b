from random import Random
from types import SimpleNamespace

import pytest

from leagues.models import Role
from tests import factories


@pytest.fixture(autouse=True)
def seeded_lots(request, monkeypatch):
    """Lots and draws come out the same on every run of a test."""
    source = SimpleNamespace(randbelow=Random(request.node.name).randrange)
    monkeypatch.setattr("leagues.models.events.secrets", source)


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
