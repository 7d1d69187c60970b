import pytest
from django.urls import reverse

from tests.leagues.api.caller import Caller


@pytest.fixture
def api(owner):
    return Caller(owner)


@pytest.fixture
def visitor():
    return Caller()


@pytest.fixture
def send(client, director):
    """Posts to a director's page, and gives the text of the page that follows."""
    client.force_login(director)

    def post(route, *args, **data):
        return client.post(reverse(f"director:{route}", args=args), data, follow=True).text

    return post
