from django.db.models import Q, QuerySet
from rest_framework import serializers as out

from games.errors import Refusal
from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import Text, texts
from leagues.api.shapes import Input, Json, ModelInput, ModelOutput, Output, changes_to, page_of
from leagues.api.uploads import File, UploadView
from leagues.clubs import emblems
from leagues.clubs import services as clubs
from leagues.clubs.display.look import Look
from leagues.core import access
from leagues.hosting import addresses
from leagues.models import Club, Event, Role


class NewClub(ModelInput):
    class Meta:
        model = Club
        fields = (
            "slug",
            "name",
            "time_zone",
            "language",
            "currency",
            "description",
            *clubs.LOOK_FIELDS,
        )
        extra_kwargs = {
            "time_zone": {"help_text": "Such as Europe/Vienna. Default: UTC."},
            "colour": {"help_text": "Such as #8a1c2b. Empty for Kibitz's own green."},
            "suit_mark": {"help_text": "The emblem while the club has no picture."},
        }


class ClubDetails(ModelOutput):
    suit_mark = out.CharField(help_text="The emblem while the club has no picture.")
    emblem = out.SerializerMethodField(help_text="The path of its picture, or of its suit mark.")

    class Meta(NewClub.Meta):
        pass

    def get_emblem(self, club: Club) -> str | None:
        return Look(club).emblem_address


class EmblemUpload(Output):
    file = File(help_text=f"PNG, JPEG or WebP, of at most {emblems.MOST_MEGABYTES} MB.")


class NewAddress(Input):
    address = Text(15, allow_blank=True, help_text="One of `offered`; empty lets Kibitz choose.")


class Address(Output):
    url = out.CharField()
    offered = texts()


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

    @operation("Delete an empty club", role=Role.OWNER)
    def delete(self) -> None:
        """It is 409 while the club has events, players, seasons, house rules or decks."""
        clubs.delete_club(self.club)


class EmblemView(UploadView, at=CLUB + "emblem/"):
    @operation("Upload the club's emblem", ClubDetails, body=EmblemUpload, role=Role.OWNER)
    def put(self) -> Club:
        emblems.check_size(self.file.size)
        if not self.file.size:
            raise Refusal(emblems.NOT_A_PICTURE, "file")
        return clubs.save_look(self.club, self.user, {}, self.file.read())

    @operation("Remove the club's picture", role=Role.OWNER)
    def delete(self) -> None:
        clubs.save_look(self.club, self.user, {}, b"")


class AddressView(ApiView, at=CLUB + "address/"):
    @operation("Read the address that QR codes carry", Address, role=Role.DIRECTOR)
    def get(self) -> Json:
        return self.describe()

    @operation("Choose that address, for every club", Address, body=NewAddress, role=Role.DIRECTOR)
    def put(self) -> Json:
        addresses.choose(self.body["address"])
        return self.describe()

    def describe(self) -> Json:
        offered = [each.address for each in addresses.on_offer()]
        return {"url": addresses.shareable_url(self.request, "/"), "offered": offered}
