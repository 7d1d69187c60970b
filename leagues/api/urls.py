from importlib import import_module
from pkgutil import iter_modules

from django.http import HttpRequest, HttpResponse
from django.urls import re_path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from leagues.api import routes
from leagues.middleware import refuse


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    message = _("There is no such route. Routes end in a slash and are listed at /api/v1/docs/.")
    return refuse(request, 404, "not_found", message)


app_name = "api"
urlpatterns = [
    *(
        pattern
        for module in iter_modules(routes.__path__)
        for pattern in import_module(f"{routes.__name__}.{module.name}").urlpatterns
    ),
    re_path("", no_such_route),
]
