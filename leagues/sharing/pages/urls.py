from django.urls import path

from leagues.sharing.pages.standings import standings_alone
from leagues.web.routes import PUBLIC_EVENT

routes = {"public": [path(PUBLIC_EVENT + "embed/", standings_alone, name="embed")]}
