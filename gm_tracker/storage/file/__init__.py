"""The SQLite file: opening it, locking it, reading it and writing to it."""
