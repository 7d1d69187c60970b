"""Accounts, a club's staff, one-time links and API tokens."""
