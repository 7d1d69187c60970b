"""A whole club as one JSON file, for moving it to another installation."""
