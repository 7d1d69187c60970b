"""A club's results as an Atom feed (RFC 4287)."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from django.contrib.syndication.views import Feed
from django.http import HttpRequest, HttpResponse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html_join
from django.utils.translation import gettext

from leagues.hosting.addresses import shareable_url
from leagues.models import Club
from leagues.sharing.display.results import Result, latest_results
from leagues.web.public_pages import club_page

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
NEVER = datetime.fromtimestamp(0, UTC)


class Atom(Atom1Feed):
    def latest_post_date(self) -> datetime:
        """Django calls an empty feed new each time that it is read."""
        return super().latest_post_date() if self.items else NEVER


@dataclass
class ResultsFeed(Feed[Result, None]):
    club: Club
    site: str
    path: str

    feed_type = Atom
    item_guid_is_permalink = False

    def title(self) -> str:
        return f"{gettext('Results')} · {self.author_name()}"

    def author_name(self) -> str:
        return NOT_IN_XML.sub("", self.club.name)

    def link(self) -> str:
        return self.site + self.club.get_absolute_url()

    def feed_url(self) -> str:
        return self.site + self.path

    def items(self) -> list[Result]:
        return latest_results(self.club)

    def item_title(self, item: Result) -> str:
        return NOT_IN_XML.sub("", item.title)

    def item_description(self, item: Result) -> str:
        """Unlike the title, readers take this for HTML."""
        paragraphs = format_html_join("", "<p>{}</p>", ([each] for each in item.paragraphs))
        return NOT_IN_XML.sub("", paragraphs)

    def item_link(self, item: Result) -> str:
        return self.site + item.address

    def item_guid(self, item: Result) -> str:
        return item.id

    def item_pubdate(self, item: Result) -> datetime:
        return item.played

    def item_updateddate(self, item: Result) -> datetime:
        return item.updated


@club_page
def feed(request: HttpRequest, club: Club) -> HttpResponse:
    site = shareable_url(request, "/").removesuffix("/")
    response = ResultsFeed(club, site, request.path)(request)
    # Hiding a name or an event makes no entry newer, yet readers must get the feed afresh.
    del response["Last-Modified"]
    return response
