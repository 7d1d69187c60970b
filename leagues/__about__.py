"""The one place that states Kibitz's version. The build reads it from here."""

__version__ = "1.0.0"
