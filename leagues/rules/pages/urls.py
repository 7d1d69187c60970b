from django.urls import path

from leagues.admin.rules import change, house_rules

app_name = "rules"

HOUSE_RULES = "clubs/<slug:club>/house-rules/"

urlpatterns = [
    path(HOUSE_RULES, house_rules.index, name="house_rules"),
    path(HOUSE_RULES + "new/<slug:game>/", house_rules.create, name="new_house_rules"),
    path(HOUSE_RULES + "<id:house_rules>/", house_rules.edit, name="edit_house_rules"),
    path("events/<id:event>/rules/", change.change, name="change"),
]
