"""The Celery app. A plain `celery -A leagues worker` consumes both queues."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "leagues.settings")

app = Celery("leagues")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks(["leagues"])
