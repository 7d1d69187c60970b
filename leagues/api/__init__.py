"""What every API route builds on. The routes themselves are in each feature's `api`."""
