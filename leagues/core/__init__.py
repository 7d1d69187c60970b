"""What every feature builds on: versions, publishing, the log, access, records and names."""
