"""Each module here lists its `urlpatterns`, and is served under /api/v1/."""
