from django import template

from leagues.hosting.addresses import shareable_url
from leagues.sharing.pages import previews
from leagues.sharing.pages.embedding import FRAMEABLE, Snippet, page_address, route_of

register = template.Library()


@register.simple_tag(takes_context=True)
def embed_snippet(context: template.RequestContext, address: str = "") -> Snippet | None:
    """For the public page at `address`, or for this one if other sites can show it."""
    request, event = context.request, context.get("event")
    if (event and not event.public) or not (address or route_of(request) in FRAMEABLE):
        return None
    subject = event or context.get("season") or context.get("team") or context["club"]
    link = shareable_url(request, address or page_address(request))
    return Snippet(link, getattr(subject, "title", str(subject)))


@register.simple_tag(takes_context=True)
def open_graph(context: template.RequestContext) -> dict[str, str]:
    overall = context.get("published") if route_of(context.request) == "public:event" else None
    return previews.open_graph(context.request, context["club"], context.get("event"), overall)
