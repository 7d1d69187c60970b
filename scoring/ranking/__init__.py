"""Metrics, and the order they put entries in. Formats draw by them; standings show them."""
