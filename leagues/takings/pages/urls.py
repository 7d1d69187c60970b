from django.urls import URLPattern

routes: dict[str, list[URLPattern]] = {}
