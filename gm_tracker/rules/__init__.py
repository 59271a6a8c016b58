"""The rules of each game, with no Qt, file or clock. Internal."""
