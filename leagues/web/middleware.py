"""Guards that every request passes: its host name, its size and the content security policy."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from leagues.hosting.addresses import is_local_name
from leagues.hosting.lanes import claims_a_token

Handler = Callable[[HttpRequest], HttpResponseBase]

API_UPLOADS = ("/imports/", "/club-files/", "/emblem/")
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)


def content_security_policy(get_response: Handler) -> Handler:
    """A view may set its own policy, and `xframe_options_exempt` lets other sites frame it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        framing = "*" if getattr(response, "xframe_options_exempt", False) else "'none'"
        response.setdefault("Content-Security-Policy", f"{POLICY}; frame-ancestors {framing}")
        return response

    return middleware


def known_hosts_only(get_response: Handler) -> Handler:
    """Without KIBITZ_URL any local name or address will do: a laptop moves between networks."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        name, _port = split_domain_port(request.get_host())
        if settings.KIBITZ_URL or is_local_name(name):
            return get_response(request)
        message = _("To serve Kibitz under this name, set KIBITZ_URL to its address.")
        return refuse(request, 400, "unknown_host", message)

    return middleware


def limit_body_size(get_response: Handler) -> Handler:
    """Refuses on the stated length, before a byte of the body is read."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.META.get("CONTENT_LENGTH") or ""
        if not length and "HTTP_TRANSFER_ENCODING" in request.META:
            # Django would take such a body for an empty one.
            message = _("Send the request with a Content-Length header.")
            return refuse(request, 411, "length_required", message)
        size = int(length) if length.isdecimal() else 0
        if size > settings.MAX_VISITOR_BODY_SIZE and (fault := _too_large(request, size)):
            return refuse(request, 413, "too_large", fault)
        return get_response(request)

    return middleware


def _too_large(request: HttpRequest, size: int) -> str | None:
    """What is wrong with a body that is longer than a visitor's may be."""
    by_token = claims_a_token(request.META)
    is_known = by_token or request.user.is_authenticated
    may_upload = request.path.endswith(API_UPLOADS) if by_token else is_known
    is_upload = may_upload and request.content_type == "multipart/form-data"
    limit = settings.MAX_UPLOAD_SIZE if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if size > limit:
        message = _("This is too much to send at once. The limit is %(size)s MB.")
        return message % {"size": limit // 2**20}
    if not is_known:
        message = _("To send more than %(size)s KB at once, log in or use an API token.")
        return message % {"size": settings.MAX_VISITOR_BODY_SIZE // 2**10}
    return None


def refuse(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        error = {"code": code, "message": message, "field": None, "deal": None}
        return JsonResponse({"error": error}, status=status)
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
