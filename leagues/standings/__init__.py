"""Standings, penalties and deciders."""
