"""Running an installation: its server processes, database, backups and health."""
