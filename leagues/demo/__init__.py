"""The made-up club."""
