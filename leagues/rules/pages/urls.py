from django.urls import path

from leagues.rules.pages import change, house_rules, public
from leagues.web.routes import CLUB, EVENT, PUBLIC_EVENT

HOUSE_RULES = CLUB + "house-rules/"

routes = {
    "rules": [
        path(HOUSE_RULES, house_rules.index, name="house_rules"),
        path(HOUSE_RULES + "new/<slug:game>/", house_rules.create, name="new_house_rules"),
        path(HOUSE_RULES + "<id:house_rules>/", house_rules.edit, name="edit_house_rules"),
        path(EVENT + "rules/", change.change, name="change"),
    ],
    "public": [
        path(PUBLIC_EVENT + "rules/", public.rules, name="rules"),
        path(PUBLIC_EVENT + "rules/<slug:pattern>/", public.rules, name="rules_in_pattern"),
    ],
}
