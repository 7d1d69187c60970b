from django import template

from leagues.hosting.addresses import shareable_url

register = template.Library()


@register.simple_tag(takes_context=True)
def phone_address(context: template.RequestContext) -> str:
    return shareable_url(context.request, "/")
