import csv
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.rules import find_game
from leagues.core.audience import Audience
from leagues.core.versions import consistent_read
from leagues.management.base import KibitzCommand
from leagues.models import Club
from leagues.ratings.services.matches import matches_of
from scoring.ratings import Match, predict, rate
from scoring.seasons import shared_ranks


class Command(KibitzCommand):
    help = "Print a club's ratings in one game, replayed from all its events."
    requires_system_checks = "__all__"  # Its released flags include --skip-checks.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("club", help="the club's short name")
        parser.add_argument("--game", required=True, help="such as snapszer or points")
        parser.add_argument(
            "--predictions",
            action="store_true",
            help="print as CSV the chance given beforehand to every pair of opponents",
        )

    def handle(self, *args: str, **options: Any) -> None:
        game = find_game(options["game"])
        with consistent_read():
            club = Club.objects.filter(slug=options["club"]).first()
            if club is None:
                raise CommandError(f"There is no club “{options['club']}”.")
            matches = matches_of(club, game.key)
            names = Audience(club, public=False).names
        if not matches:
            self.stderr.write(f"{club} has no finished matches of “{game.key}”.")
        if options["predictions"]:
            self.print_predictions(matches, names)
        elif matches:
            self.print_ratings(matches, names)

    def print_predictions(self, matches: list[Match], names: dict[int, str]) -> None:
        writer = csv.writer(self.stdout, lineterminator="\n")
        writer.writerow(["scorecard", "player_a", "player_b", "probability", "outcome"])
        writer.writerows(
            [
                each.match,
                names[each.player_a],
                names[each.player_b],
                f"{each.probability:.6f}",
                f"{each.outcome:g}",
            ]
            for each in predict(matches)
        )

    def print_ratings(self, matches: list[Match], names: dict[int, str]) -> None:
        ratings = rate(matches)
        if not ratings.tells_apart:
            self.stderr.write("These results cannot tell the players apart: the order may be luck.")
        width = max([4, *(len(names[each.player]) for each in ratings.players)])
        self.stdout.write(f"Rank  {'Name':{width}}  Rating  Deviation  Matches")
        ranks = shared_ranks([each.rating for each in ratings.players])
        for rank, each in zip(ranks, ratings.players, strict=True):
            self.stdout.write(
                f"{rank if ratings.tells_apart else '-':>4}  {names[each.player]:{width}}  "
                f"{each.rating:6.1f}  {each.deviation:9.1f}  {each.matches:7}"
            )
