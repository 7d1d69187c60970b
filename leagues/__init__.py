"""The Django app: storage, services, tasks, pages and the API."""

from leagues import former

former.install()
