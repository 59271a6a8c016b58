"""A fight: its order, its turns, and the conditions of those in it."""
