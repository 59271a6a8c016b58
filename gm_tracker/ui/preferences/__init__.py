"""The GM’s preferences and keys."""
