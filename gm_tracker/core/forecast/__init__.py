"""Playing a fight out many times, from tables of exact odds."""
