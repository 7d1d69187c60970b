"""Spreadsheets, imports, downloads and the club file."""
