"""Kibitz against bare Django views, in one run and on one server (docs/performance.md)."""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "leagues.settings")
