"""The log in SQLite; history and statistics."""
