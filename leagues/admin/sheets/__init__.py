"""Staff pages for imports, downloads and the club file."""
