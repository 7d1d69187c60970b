from typing import Any

from django.urls import path
from rest_framework import serializers as out
from rest_framework.request import Request
from rest_framework.response import Response

from games.errors import Refusal
from games.messages import say
from games.registry import GAMES
from leagues.api.base import CLUB, EVENT, ApiView, attributes, operation
from leagues.api.declared import declared
from leagues.api.fields import (
    Confirmable,
    Day,
    Flag,
    Id,
    Input,
    ListOf,
    OneOf,
    Output,
    Slug,
    Text,
    Whole,
    changes_to,
    texts,
)
from leagues.api.paging import PageQuery, page, page_of
from leagues.core.records import load_event
from leagues.events.services import events, set_up
from leagues.models import Club, Event, Role
from leagues.models.clubs import LONGEST_NAME
from scoring.formats.registry import FORMATS
from scoring.standings import METRICS


class FormatChoice(Input):
    format = OneOf(list(FORMATS))
    format_options = declared("FormatOptions", required=False, allow_null=True)
    ranking = ListOf(OneOf(list(METRICS)), required=False, allow_null=True)


class EventSettings(Input):
    slug = Slug()
    name = Text(LONGEST_NAME)
    date = Day(required=False, help_text="Default: today.")
    start_time = out.TimeField(required=False, allow_null=True)
    venue = Text(LONGEST_NAME, required=False, allow_blank=True)
    description = Text(2000, required=False, allow_blank=True)
    public = Flag(required=False)
    points = declared("Points", required=False, allow_null=True)
    table_scoring = OneOf(Event.TableScoring.values, required=False)
    round_minutes = Whole(1, 24 * 60, required=False, allow_null=True)


class NewEvent(EventSettings, FormatChoice):
    game = OneOf(list(GAMES))
    preset = Text(40, required=False, allow_null=True)
    options = declared("Options", required=False, allow_null=True)
    house_rules = Id(required=False, help_text="Saved rules, instead of `preset` and `options`.")
    like = Slug(required=False, help_text="An event whose points, tie-breaks and stages to copy.")


EventChanges = changes_to(EventSettings, Confirmable)


class EventQuery(PageQuery):
    game = out.ChoiceField(list(GAMES), required=False)
    since = out.DateField(required=False)
    until = out.DateField(required=False)
    public = out.BooleanField(required=False)


FILTERS = {"game": "game", "since": "date__gte", "until": "date__lte", "public": "public"}


class EventDetails(Output):
    slug = out.CharField()
    name = out.CharField()
    club = out.CharField()
    date = out.DateField()
    start_time = out.CharField(allow_null=True, help_text="In the club's time zone.")
    venue = out.CharField()
    description = out.CharField()
    public = out.BooleanField()
    game = out.CharField()
    preset = out.CharField()
    options = declared("Options")
    format = out.CharField(help_text="This and the next two are the first stage's.")
    format_options = declared("FormatOptions")
    ranking = texts()
    points = declared("Points")
    table_scoring = out.ChoiceField(Event.TableScoring.values)
    round_minutes = out.IntegerField(allow_null=True)
    finished = out.BooleanField()


def describe_event(event: Event) -> dict[str, Any]:
    first = event.stages.all()[0]
    return attributes(
        event,
        EventDetails,
        club=event.club.slug,
        format=first.format,
        format_options=first.format_options,
        ranking=first.ranking,
        finished=load_event(event).is_over if event.stale else event.published_as_over,
    )


def _house_rules(club: Club, given: dict[str, Any]) -> dict[str, Any]:
    saved = club.house_rules.filter(pk=given.pop("house_rules"), game=given["game"]).first()
    if saved is None or given.get("preset") or given.get("options"):
        message = say(
            "unknown_house_rules",
            "Name house rules that the club has for this game, and no preset or options.",
        )
        raise Refusal(message, "house_rules")
    return {"preset": saved.preset, "options": saved.options}


class EventsView(ApiView):
    @operation("List events, the latest first", page_of(EventDetails), query=[EventQuery])
    def get(self, request: Request, **_: Any) -> Response:
        rows = self.club().events.prefetch_related("stages")
        if self.public:
            rows = rows.filter(public=True)
        asked = self.query(EventQuery)
        rows = rows.filter(**{FILTERS[name]: asked[name] for name in asked.keys() & FILTERS})
        return page(self, rows, lambda found: list(map(describe_event, found)))

    @operation("Create an event", EventDetails, body=NewEvent, status=201, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        club = self.club(Role.DIRECTOR)
        given = self.body(NewEvent)
        if "house_rules" in given:
            given |= _house_rules(club, given)
        if "like" in given:
            given["like"] = club.events.filter(slug=given["like"]).first()
            if given["like"] is None:
                raise Refusal(say("unknown_event", "The club has no such event."), "like")
        return Response(describe_event(set_up.set_up_event(club, self.user, **given)), 201)


class EventView(ApiView):
    @operation("Read an event", EventDetails)
    def get(self, request: Request, **_: Any) -> Response:
        event = self.event()
        return self.cached(describe_event(event), event)

    @operation("Change or publish an event", EventDetails, body=EventChanges, role=Role.DIRECTOR)
    def patch(self, request: Request, **_: Any) -> Response:
        event = events.update_event(self.event(Role.DIRECTOR), self.user, **self.body(EventChanges))
        return Response(describe_event(event))

    @operation("Delete an event that has no results", role=Role.DIRECTOR)
    def delete(self, request: Request, **_: Any) -> Response:
        events.delete_event(self.event(Role.DIRECTOR), self.user)
        return Response(status=204)


class FinishEventView(ApiView):
    @operation("End free play, or stop early", EventDetails, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        return Response(describe_event(events.finish_event(self.event(Role.DIRECTOR), self.user)))


class ReopenEventView(ApiView):
    @operation("Take finishing back", EventDetails, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        return Response(describe_event(events.reopen_event(self.event(Role.DIRECTOR), self.user)))


urlpatterns = [
    path(CLUB + "events/", EventsView.as_view(), name="events"),
    path(EVENT, EventView.as_view(), name="event"),
    path(EVENT + "finish/", FinishEventView.as_view(), name="finish"),
    path(EVENT + "reopen/", ReopenEventView.as_view(), name="reopen"),
]
