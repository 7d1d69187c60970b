"""Entering deals and results: what the desk and the phones at the tables share."""
