import pytest

from tests.leagues.api.caller import Caller


@pytest.fixture
def api(owner):
    return Caller(owner)


@pytest.fixture
def visitor():
    return Caller()
