"""Personal links, and what their holders do. They score through the scorecards' own routes."""

from django.db.models import Count, Max
from django.urls import reverse
from rest_framework import serializers as out

from leagues.api.base import CLUB, EVENT, ApiView, operation
from leagues.api.fields import Flag, Id, Whole, numbers, texts
from leagues.api.shapes import Input, Json, Output
from leagues.hosting.addresses import shareable_url
from leagues.models import Player, Role, SignUp
from leagues.personal.display.matches import OwnMatch
from leagues.personal.display.overview import overview
from leagues.personal.services import links, taking_part
from leagues.players.api.players import PLAYER, OnePlayer
from leagues.scorecards.api.answers import ScorecardDetails, describe_afresh, describe_scorecard
from leagues.sign_up.services import sign_ups


class PersonalLinks(Output):
    count = out.IntegerField()
    last_used_on = out.DateField(allow_null=True)


class NewPersonalLink(Output):
    link = out.CharField(help_text="Shown only this once.")
    token = out.CharField(help_text="The link's secret, for the `Authorization` header.")


class MyMatch(ScorecardDetails):
    event = out.CharField()
    side = out.IntegerField(help_text="The player's own.")
    names = texts(help_text="By side.")
    may_report = out.BooleanField()
    may_confirm = out.BooleanField()
    may_dispute = out.BooleanField()
    due = out.DateField(allow_null=True, help_text="Of a challenge.")


class MyFixture(Output):
    id = out.IntegerField()
    event = out.CharField()
    date = out.DateField(allow_null=True)
    names = texts(help_text="Home, then away.")


class MyEvent(Output):
    event = out.CharField()
    entry = out.IntegerField()
    rank = out.IntegerField(allow_null=True)
    next_round = out.IntegerField(allow_null=True, help_text="The one to answer for, if any.")
    coming = out.BooleanField(allow_null=True)
    defenders = numbers(help_text="The entries that the player may challenge.")


class MySignUp(Output):
    event = out.CharField()
    state = out.ChoiceField(SignUp.State.values, allow_null=True)
    places_left = out.IntegerField(allow_null=True)


class MyRating(Output):
    game = out.CharField()
    rating = out.FloatField()
    deviation = out.FloatField()
    matches = out.IntegerField()
    wins = out.IntegerField()


class MyPage(Output):
    id = out.IntegerField()
    name = out.CharField()
    matches = MyMatch(many=True, help_text="Those that do not count yet, the most pressing first.")
    results = MyMatch(many=True, help_text="The latest that count.")
    fixtures = MyFixture(many=True)
    events = MyEvent(many=True)
    sign_ups = MySignUp(many=True, help_text="Events that the player is not in yet.")
    ratings = MyRating(many=True, help_text="From all events, private ones too.")


class Answer(Input):
    coming = Flag()
    round = Whole(1, 10**6, required=False, help_text="409 if this one has been drawn meanwhile.")


class Challenge(Input):
    defender = Id(help_text="An entry.")


class PersonalLinksView(OnePlayer, at=PLAYER + "links/"):
    @operation("See whether a player has personal links", PersonalLinks, role=Role.DIRECTOR)
    def get(self) -> Json:
        return self.player.links.aggregate(count=Count("pk"), last_used_on=Max("last_used_on"))

    @operation("Make a personal link", NewPersonalLink, status=201, role=Role.DIRECTOR)
    def post(self) -> Json:
        (secret,) = links.issue([self.player], self.user)
        path = reverse("personal:link", args=[secret])
        return {"link": shareable_url(self.request, path), "token": secret}

    @operation("Revoke all of a player's personal links", role=Role.DIRECTOR)
    def delete(self) -> None:
        links.revoke([self.player], self.user)


class AsPlayer(ApiView):
    me: Player

    def find(self) -> None:
        assert self.holder
        self.headers["Cache-Control"] = "private, no-store"
        self.me = self.holder


def _match(match: OwnMatch) -> Json:
    rights = match.rights
    return describe_scorecard(match.sheet.opened) | {
        "event": match.scorecard.event.slug,
        "side": rights.side,
        "names": match.names,
        "may_report": rights.obstacle is None,
        "may_confirm": rights.may_confirm,
        "may_dispute": rights.may_dispute,
        "due": match.due and match.due.day,
    }


class MyPageView(AsPlayer, at=CLUB + "me/"):
    @operation("Read my page", MyPage, players=True)
    def get(self) -> Json:
        own = overview(self.me)
        return {
            "id": self.me.pk,
            "name": str(self.me),
            "matches": list(map(_match, own.matches)),
            "results": list(map(_match, own.results)),
            "fixtures": [
                {"id": line.id, "event": line.event.slug, "date": line.details.date}
                | {"names": [line.home.name, line.away.name]}
                for line in own.fixtures
            ],
            "events": [
                {"event": each.event.slug, "entry": each.entry.pk, "rank": each.rank}
                | {"next_round": each.asked_round, "coming": each.coming}
                | {"defenders": [defender["entry"] for defender in each.defenders]}
                for each in own.events
            ],
            "sign_ups": [
                {"event": each.event.slug, "places_left": each.places_left}
                | {"state": each.sign_up and each.sign_up.state}
                for each in own.offers
            ],
            "ratings": [row | {"game": row["game"].key} for row in own.ratings],
        }


class MyAnswerView(AsPlayer, at=EVENT + "me/attendance/"):
    @operation("Say whether I come to the next round", body=Answer, players=True)
    def put(self) -> None:
        taking_part.answer(self.event, self.me, self.body["coming"], self.body.get("round"))


class MyChallengeView(AsPlayer, at=EVENT + "me/challenge/"):
    @operation("Challenge on a ladder", ScorecardDetails, body=Challenge, status=201, players=True)
    def post(self) -> Json:
        return describe_afresh(taking_part.challenge(self.event, self.me, self.body["defender"]))


class MySignUpView(AsPlayer, at=EVENT + "me/sign-up/"):
    @operation("Sign myself up", MySignUp, status=201, players=True)
    def post(self) -> Json:
        state = sign_ups.sign_up_member(self.event, self.me, self.me).state
        left = sign_ups.places_left(self.event)
        return {"event": self.event.slug, "state": state, "places_left": left}

    @operation("Cancel my sign-up", players=True)
    def delete(self) -> None:
        taking_part.cancel_sign_up(self.event, self.me)
