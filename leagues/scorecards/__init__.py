"""Deals and results, at the desk or at the table, and who sits there."""
