import io
import os
from argparse import ArgumentTypeError
from functools import partial
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection
from django.urls import reverse

from leagues.accounts.services import links
from leagues.demo import club as demo
from leagues.hosting import addresses, database, networks, runner, server
from leagues.management.base import KibitzCommand
from leagues.models import Club


def whole_number(highest: int, text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= highest):
        raise ArgumentTypeError(f"must be a whole number from 1 to {highest}")
    return int(text)


class Command(KibitzCommand):
    help = "Set up whatever is missing, and serve Kibitz."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets phones on the same network in"
        )
        parser.add_argument("--port", type=partial(whole_number, 65535), default=8000)
        parser.add_argument(
            "--workers", type=partial(whole_number, 64), default=1, help="server processes"
        )
        parser.add_argument("--demo", action="store_true", help="add a made-up club to look at")

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        address = server.claim(host, port)
        os.environ["KIBITZ_LISTEN_HOST"] = address
        if database.is_empty():
            self.stderr.write("Setting up a new database…", str)
        database.prepare(upgrade=True)
        demo_club = self.load_demo() if options["demo"] else None

        here = address
        if addresses.is_everywhere(address):
            here = "::1" if ":" in address else "127.0.0.1"
        greeting = self.greeting(settings.KIBITZ_URL or addresses.base_url(here, port), demo_club)
        if not addresses.is_loopback(address) and not settings.KIBITZ_URL:
            greeting += self.for_phones(address, port)
        connection.close()

        runner.start()
        server.when_listening(here, port, partial(self.announce, greeting))
        server.run("leagues.wsgi:application", address, port, workers)

    def load_demo(self) -> Club:
        self.stderr.write("Preparing the demo club…", str)
        return demo.load_demo()

    def greeting(self, base: str, demo_club: Club | None) -> list[str]:
        lines = ["", f"Kibitz is running at {base}/", f"  Staff:      {base}/admin/"]
        if demo_club:
            lines.append(f"  Demo club:  {base}{demo_club.get_absolute_url()}")
        if secret := demo_club and demo.personal_link(demo_club):
            lines.append(f"  A player:   {base}{reverse('personal:link', args=[secret])}")
        if database.is_embedded():
            lines.append(f"  Data:       {settings.KIBITZ_HOME}")
        if links.needs_setup():
            link = base + reverse("accounts:link", args=[links.for_setup()])
            lines += ["", "Open this link to create the first account. It works once:", f"  {link}"]
        return lines

    def for_phones(self, address: str, port: int) -> list[str]:
        nearby = [address]
        if addresses.is_everywhere(address):
            nearby = [each.address for each in networks.networks()]
        if not nearby:
            return ["", "This computer is on no network yet, so phones cannot reach it."]
        urls = [f"{addresses.base_url(host, port)}/" for host in nearby]
        picture = io.StringIO()
        segno.make_qr(urls[0]).terminal(picture, border=2, compact=True)
        lines = ["", f"Phones on the same network: {urls[0]}", picture.getvalue().rstrip()]
        if urls[1:]:
            lines.append(f"If they cannot reach it, try {' or '.join(urls[1:])}")
            lines.append("and choose that address on your club's page, for the QR codes.")
        return lines

    def announce(self, lines: list[str]) -> None:
        text = "\n".join([*lines, "", "Press Ctrl+C to stop."])
        # A terminal's encoding may lack the QR code's blocks.
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))
        self.stdout.flush()
