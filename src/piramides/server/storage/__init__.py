"""Where rooms are kept: SQLite or PostgreSQL."""
