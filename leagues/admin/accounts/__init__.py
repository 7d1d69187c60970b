"""Accounts: the first one, a club’s staff, passwords and API tokens."""
