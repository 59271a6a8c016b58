"""What `run.py` sets up. It uses the standard library alone, since nothing else is there yet."""
