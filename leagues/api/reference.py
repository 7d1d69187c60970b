"""The schema, and a page for trying it out."""

import json
from functools import cache

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from rest_framework.request import Request
from rest_framework.utils.encoders import JSONEncoder

from leagues.api.base import ApiView


@cache
def openapi_schema() -> str:
    with translation.override("en"):
        schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
        return json.dumps(schema, cls=JSONEncoder)


class SchemaView(ApiView):
    schema = None

    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(openapi_schema(), content_type="application/json")


class DocsView(ApiView):
    schema = None

    def get(self, request: Request) -> HttpResponse:
        return render(request, "api/docs.html")


urlpatterns = [
    path("", DocsView.as_view()),
    path("docs/", DocsView.as_view(), name="docs"),
    path("schema/", SchemaView.as_view(), name="schema"),
]
