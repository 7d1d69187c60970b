"""The Django app: storage, services, tasks, pages and the API."""
