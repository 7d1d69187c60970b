from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.models import Event


def hall_page(request: HttpRequest, event: Event, name: str, /, **context: Any) -> HttpResponse:
    context = {"event": event, "club": event.club, "current_tab": f"public:{name}", **context}
    return render(request, f"public/hall/{name}.html", context)
