import pytest


@pytest.fixture
def desk(client, scorer):
    client.force_login(scorer)
    return client
