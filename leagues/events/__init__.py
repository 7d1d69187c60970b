"""Events: set-up, settings, stages and entries."""
