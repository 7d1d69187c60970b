from django.urls import URLPattern

app_name = "table_scoring"
urlpatterns: list[URLPattern] = []
