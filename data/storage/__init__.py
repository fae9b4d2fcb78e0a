"""The database's file: connections, migrations, backups and restores."""
