from django.urls import path

from leagues.sharing.pages.feed import feed
from leagues.sharing.pages.previews import club_picture, event_picture
from leagues.sharing.pages.standings import standings_alone
from leagues.web.routes import PUBLIC_CLUB, PUBLIC_EVENT

# Each picture lies under its page.
EVENT_PICTURES = [
    ("event", ""),
    ("event", "stages/<id:stage>/"),
    ("scorecard", "scorecards/<id:scorecard>/"),
]
CLUB_PICTURES = [
    ("club", "~"),
    ("season", "~seasons/<slug:season>/"),
    ("league", "~leagues/<slug:league>/"),
    ("league", "~leagues/<slug:league>/<id:number>/"),
    ("team", "~teams/<id:team>/"),
    ("ratings", "~ratings/"),
    ("ratings", "~ratings/<slug:game>/"),
    ("player", "~players/<id:player>/"),
]

routes = {
    "public": [
        path(PUBLIC_EVENT + "embed/", standings_alone, name="embed"),
        path(PUBLIC_CLUB + "~results.atom", feed, name="feed"),
        *(
            path(f"{start}{page}picture.png", view, name=f"{kind}_picture")
            for start, view, pictures in (
                (PUBLIC_EVENT, event_picture, EVENT_PICTURES),
                (PUBLIC_CLUB, club_picture, CLUB_PICTURES),
            )
            for kind, page in pictures
        ),
    ]
}
