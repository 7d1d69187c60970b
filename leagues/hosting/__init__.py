"""Running an installation: its home folder, server processes, backups and health."""
