"""What is kept on disk. Only this package knows SQLite."""
