"""The log: its events, and the exchanges that they are read in."""
