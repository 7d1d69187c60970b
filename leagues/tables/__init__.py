"""Figures laid out for templates, shared by public pages, the desk and print-outs."""
