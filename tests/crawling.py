"""Following the links of a club's public pages."""

import re
from collections import Counter
from html import unescape
from urllib.parse import urldefrag, urljoin, urlsplit

from django.urls import resolve

FILES = (".csv", ".xlsx", ".ics", ".png", ".atom")


def crawl(client, start, most_alike=None):
    """The club's pages that links reach from `start`, by address. All must open."""
    home = "/".join(start.split("/")[:3]) + "/"
    pages, source, alike = {}, {start: "the start"}, Counter()
    waiting = [start]
    while waiting:
        address = waiting.pop(0)
        response = client.get(address, follow=True)
        assert response.status_code == 200, f"{address}, linked from {source[address]}"
        pages[address] = response.text
        for link in re.findall(r'<a [^>]*?href="([^"]*)"', response.text):
            found = urldefrag(urljoin(address, unescape(link))).url
            path = urlsplit(found).path
            if found.startswith(home) and found not in source and not path.endswith(FILES):
                match = resolve(path)
                source[found], kind = address, (match.view_name, match.kwargs.get("event"))
                alike[kind] += 1
                if not (most_alike and match.kwargs.get("event") and alike[kind] > most_alike):
                    waiting.append(found)
    return pages
