"""The tables and the JSON of each format, and bringing the old ones up to date."""
