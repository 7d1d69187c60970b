"""Lets scripts on other sites read what the API tells everyone.

The answer is the same whichever site asks, or none, so the page cache keeps it with these headers.
With `*` for the origin, browsers refuse any answer to a request that carried cookies.
"""

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from leagues.web.middleware import Handler

READS = ("GET", "HEAD")
# A sign-up's address is its owner's secret.
PERSONAL = "/api/v1/sign-ups/"
NEEDS_A_TOKEN = (401, 403)
ANYONE = {"Access-Control-Allow-Origin": "*"}
READABLE = ANYONE | {"Access-Control-Expose-Headers": "ETag, Content-Disposition"}
PREFLIGHT = ANYONE | {
    "Access-Control-Allow-Methods": ", ".join(READS),
    "Access-Control-Allow-Headers": "Cache-Control, Content-Type, If-None-Match",
    "Access-Control-Max-Age": "86400",
}


def open_public_reads(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        path, meta = request.path, request.META
        if not path.startswith("/api/") or path.startswith(PERSONAL):
            return get_response(request)
        if request.method == "OPTIONS" and meta.get("HTTP_ACCESS_CONTROL_REQUEST_METHOD") in READS:
            return HttpResponse(status=204, headers=PREFLIGHT)
        response = get_response(request)
        is_public_read = request.method in READS and "HTTP_AUTHORIZATION" not in meta
        if is_public_read and response.status_code not in NEEDS_A_TOKEN:
            for name, value in READABLE.items():
                response[name] = value
        return response

    return middleware
