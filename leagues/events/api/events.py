from rest_framework import serializers as out
from rest_framework.response import Response

from games.errors import Refusal
from games.messages import say
from games.registry import GAMES
from leagues.api.base import CLUB, EVENT, ApiView, operation
from leagues.api.declared import declared
from leagues.api.fields import Day, Id, ListOf, OneOf, Slug, Text, Whole, texts
from leagues.api.shapes import (
    Confirmable,
    Input,
    Json,
    ModelInput,
    ModelOutput,
    PageQuery,
    attributes,
    changes_to,
    page_of,
)
from leagues.core.records import is_over
from leagues.events.api.money import Money, exact_amount, in_digits
from leagues.events.services import events, set_up
from leagues.events.services.entries import MOST_ENTRIES
from leagues.models import Event, Role
from leagues.rules.api.house_rules import named_house_rules
from scoring.formats.registry import FORMATS
from scoring.standings import METRICS


class FormatChoice(Input):
    format = OneOf(list(FORMATS))
    format_options = declared("FormatOptions", required=False, allow_null=True)
    ranking = ListOf(OneOf(list(METRICS)), required=False, allow_null=True)


class EventSettings(ModelInput):
    date = Day(required=False, help_text="Default: today.")
    points = declared("Points", required=False, allow_null=True)
    fixture = declared(
        "FixtureRules", required=False, allow_null=True, help_text="Makes it an event for teams."
    )
    round_minutes = Whole(1, 24 * 60, required=False, allow_null=True)
    capacity = Whole(
        1, MOST_ENTRIES, required=False, allow_null=True, help_text="Further sign-ups wait."
    )
    fee = Money(help_text="For each entry or ticket, in the club's currency.")
    rebuy_fee = Money()

    class Meta:
        model = Event
        fields = events.DETAILS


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
    casual = out.BooleanField(default=False, help_text="Those that quick play made, instead.")


FILTERS = {name: name for name in ("game", "public", "casual")}
FILTERS |= {"since": "date__gte", "until": "date__lte"}


class EventDetails(ModelOutput):
    club = out.CharField()
    start_time = out.CharField(allow_null=True, help_text="In the club's time zone.")
    options = declared("Options")
    format = out.CharField(help_text="This and the next two are the first stage's.")
    format_options = declared("FormatOptions")
    ranking = texts()
    points = declared("Points")
    fixture = declared("FixtureRules", allow_null=True)
    fee = exact_amount(allow_null=True)
    rebuy_fee = exact_amount(allow_null=True)
    finished = out.BooleanField()

    class Meta:
        model = Event
        fields = (*EventSettings.Meta.fields, "game", "preset", "casual")


def describe_event(event: Event) -> Json:
    first = event.stages.all()[0]
    return attributes(
        event,
        EventDetails,
        club=event.club.slug,
        format=first.format,
        format_options=first.format_options,
        ranking=first.ranking,
        finished=is_over(event),
        **{name: in_digits(getattr(event, name)) for name in events.FEES},
    )


class EventsView(ApiView, at=CLUB + "events/"):
    @operation("List events, the latest first", page_of(EventDetails), query=EventQuery)
    def get(self) -> Json:
        wanted = {FILTERS[name]: self.query[name] for name in self.query.keys() & FILTERS}
        rows = self.club.events.filter(**wanted).prefetch_related("stages")
        if self.public:
            rows = rows.filter(public=True)
        return self.page(rows, lambda found: list(map(describe_event, found)))

    @operation("Create an event", EventDetails, body=NewEvent, status=201, role=Role.DIRECTOR)
    def post(self) -> Json:
        club, given = self.club, self.body
        if "house_rules" in given:
            given |= named_house_rules(club, given)
        if "like" in given:
            given["like"] = club.events.filter(slug=given["like"]).first()
            if given["like"] is None:
                raise Refusal(say("unknown_event", "The club has no such event."), "like")
        return describe_event(set_up.set_up_event(club, self.user, **given))


class EventView(ApiView, at=EVENT):
    @operation("Read an event", EventDetails)
    def get(self) -> Response:
        return self.cached(describe_event(self.event))

    @operation("Change or publish an event", EventDetails, body=EventChanges, role=Role.DIRECTOR)
    def patch(self) -> Json:
        return describe_event(events.update_event(self.event, self.user, **self.body))

    @operation("Delete an event that has no results", role=Role.DIRECTOR)
    def delete(self) -> None:
        events.delete_event(self.event, self.user)


class FinishEventView(ApiView, at=EVENT + "finish/"):
    @operation("End free play, or stop early", EventDetails, role=Role.DIRECTOR)
    def post(self) -> Json:
        return describe_event(events.finish_event(self.event, self.user))


class ReopenEventView(ApiView, at=EVENT + "reopen/"):
    @operation("Take finishing back", EventDetails, role=Role.DIRECTOR)
    def post(self) -> Json:
        return describe_event(events.reopen_event(self.event, self.user))
