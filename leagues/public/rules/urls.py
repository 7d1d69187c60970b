from django.urls import path

from leagues.public.rules.views import rule_sheet

RULES = "c/<slug:club>/<slug:event>/rules/"

urlpatterns = [
    path(RULES, rule_sheet, name="rules"),
    path(RULES + "<slug:pattern>/", rule_sheet, name="rules_in_pattern"),
]
