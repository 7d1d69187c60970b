from django.db.models import Q, QuerySet

from leagues.api.base import CLUB, ApiView, operation
from leagues.api.shapes import ModelInput, ModelOutput, changes_to, page_of
from leagues.clubs import services as clubs
from leagues.core import access
from leagues.models import Club, Event, Role


class NewClub(ModelInput):
    class Meta:
        model = Club
        fields = ("slug", "name", "time_zone", "language", "description")
        extra_kwargs = {"time_zone": {"help_text": "Such as Europe/Vienna. Default: UTC."}}


class ClubDetails(ModelOutput):
    class Meta(NewClub.Meta):
        pass


class ClubsView(ApiView, at="clubs/"):
    @operation("List your clubs and those with public events", page_of(ClubDetails))
    def get(self) -> QuerySet[Club]:
        own = access.clubs_of(self.request.user).values("pk")
        published = Event.objects.filter(public=True).values("club")
        return Club.objects.filter(Q(pk__in=own) | Q(pk__in=published))

    @operation("Create a club (superusers)", ClubDetails, body=NewClub, status=201, role=Role.OWNER)
    def post(self) -> Club:
        return clubs.save_club(Club(**self.body), self.user)


class ClubView(ApiView, at=CLUB):
    @operation("Read a club", ClubDetails)
    def get(self) -> Club:
        return self.club

    @operation("Change a club", ClubDetails, body=changes_to(NewClub), role=Role.OWNER)
    def patch(self) -> Club:
        return clubs.save_club(self.club, self.user, self.body)
