"""An event's public rule sheet."""
