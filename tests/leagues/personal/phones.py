from django.test import Client

from leagues.core.actors import COMMAND
from leagues.models import Player
from leagues.personal.services import links
from tests.leagues.api.caller import Caller


def member(name):
    return Player.objects.get(name=name)


def secret_of(name):
    return links.issue([member(name)], COMMAND)[0]


def phone_of(name):
    phone = Client()
    phone.get(f"/p/{secret_of(name)}/")
    return phone


def program_of(name):
    return Caller(token=secret_of(name))
