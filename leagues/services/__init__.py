"""Every write goes through here: lock, validate, store facts, log, raise the version."""
