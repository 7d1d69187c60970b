"""Made-up clubs and events, built through the services."""

from django.db import transaction

from leagues.clubs import services as clubs
from leagues.core.actors import COMMAND
from leagues.events.services import entries, events
from leagues.models import Club, Membership, Role, Scorecard, User
from leagues.players.services import players
from leagues.rounds.services import rounds
from leagues.scorecards.services import scorekeeping
from leagues.scorecards.services.editing import Change
from leagues.scorecards.services.opening import open_scorecard
from leagues.standings.services.standings import published_standings

PASSWORD = "made-up-for-tests"


def make_club(slug="club", name="Test Club", **fields):
    return clubs.save_club(Club(slug=slug, name=name, **fields), COMMAND)


def make_staff(club, role=Role.OWNER, username=None):
    user = User.objects.create_user(username or f"{club.slug}-{role}", password=PASSWORD)
    Membership.objects.create(club=club, user=user, role=role)
    return user


def make_event(club, game="points", format="free", names=(), slug="night", **settings):
    """`names` is a list of names or a count. Entries are in `event.entries.all()`, in order."""
    settings = {"name": "Club night", "public": True} | settings
    names = [f"P{n + 1}" for n in range(names)] if isinstance(names, int) else names
    with transaction.atomic():  # One commit, so the standings are published once.
        event = events.create_event(club, COMMAND, game=game, format=format, slug=slug, **settings)
        known = {player.name: player for player in club.players.filter(name__in=names).reverse()}
        found = [known.get(name) or players.add_player(club, name, COMMAND) for name in names]
        if found:
            teams = [entries.Team([player.pk, *team_mates(event, player)]) for player in found]
            entries.add_entries(event, teams, COMMAND)
    return event


def team_mates(event, player):
    """For a game that nobody plays alone."""
    missing = range(1, event.rules.game.team_sizes[0])
    return [players.add_player(event.club, f"{player.name} mate {n}", COMMAND).pk for n in missing]


def entry_ids(event):
    return list(event.entries.values_list("pk", flat=True))


def make_table(event, seats=None):
    """In free play: a table of the entries at these positions, by default all."""
    ids = entry_ids(event)
    return rounds.add_table(event, [ids[seat] for seat in seats or range(len(ids))], COMMAND)


def change(card, actor=COMMAND, **more):
    return Change(actor, Scorecard.objects.get(pk=card.pk).version, **more)


def add_deal(card, facts, actor=COMMAND):
    return scorekeeping.save_deal(
        card, len(open_scorecard(card.pk).deals) + 1, facts, change(card, actor)
    )


def hand_in(card, confirm=False, **result):
    return scorekeeping.save_result(card, result, change(card, confirm=confirm))


def draw(event):
    """Draw the next round and give its scorecards."""
    return list(rounds.draw_round(event, event.rounds.count() + 1, COMMAND).scorecards.all())


def standings_rows(event, stage=None):
    event.refresh_from_db()
    return published_standings(event, public=False, stage=stage).rows
