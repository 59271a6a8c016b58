"""The session, exchanges and their questions, corrections, and what players may see. Internal."""
