"""Taking in sheets: planned with nothing locked, saved all at once, and undoable."""
