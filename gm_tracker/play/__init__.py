"""The session, its commands and their history, and replaying them. Internal."""
