from django.urls import path

from leagues.scorekeeping import actions, pages
from leagues.table_scoring.views import by_link

app_name = "table_scoring"

urlpatterns = [
    path("<slug:token>/", by_link(pages.sheet_page), name="sheet"),
    path("<slug:token>/deals/<id:number>/", by_link(pages.deal_page), name="deal"),
    path("<slug:token>/result/<slug:kind>/", by_link(pages.result_page), name="result"),
    path("<slug:token>/do/<slug:name>/", by_link(actions.act), name="act"),
]
