"""A brake on runaway clients, far above anything a hall full of people can do."""

from collections import Counter
from time import time
from typing import TYPE_CHECKING

from django.conf import settings
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from leagues.hosting.addresses import client_address

if TYPE_CHECKING:
    from rest_framework.views import APIView


class WriteLimit(BaseThrottle):
    """Counts by account or player, and by address only without either.

    Each process counts for itself, so that saving a deal costs no query and needs no Redis.
    """

    minute = 0
    writes: Counter[object] = Counter()

    def allow_request(self, request: Request, view: "APIView") -> bool:
        if request.method in SAFE_METHODS:
            return True
        minute = int(time() // 60)
        if minute != WriteLimit.minute:
            WriteLimit.minute, WriteLimit.writes = minute, Counter()
        writer = request.user.pk or request.auth or client_address(request)
        self.writes[writer] += 1
        return bool(self.writes[writer] <= settings.API_WRITES_PER_MINUTE)

    def wait(self) -> float:
        return 60 - time() % 60
