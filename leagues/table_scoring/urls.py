from django.http import HttpResponseNotFound
from django.urls import path

app_name = "table_scoring"
urlpatterns = [path("<slug:token>/", lambda request, token: HttpResponseNotFound(), name="sheet")]
