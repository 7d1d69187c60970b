from typing import Any

from django.core.management.base import CommandError, CommandParser

from leagues.accounts.services import tokens
from leagues.management.base import KibitzCommand
from leagues.models import User


class Command(KibitzCommand):
    help = "Print a new API token for a user."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--label", default="", help="what the token is for")

    def handle(self, *, username: str, label: str, **options: Any) -> None:
        user = User.objects.filter(username=username, is_active=True).first()
        if user is None:
            raise CommandError(f"There is no active user named “{username}”.")
        self.stdout.write(tokens.issue(user, label[:80]))
