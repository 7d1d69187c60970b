from django.urls import path

from leagues.public.rules.views import rules

RULES = "c/<slug:club>/<slug:event>/rules/"

urlpatterns = [
    path(RULES, rules, name="rules"),
    path(RULES + "<slug:pattern>/", rules, name="rules_in_pattern"),
]
