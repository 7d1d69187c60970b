"""Scoring at the table, through the link in a slip's QR code."""
