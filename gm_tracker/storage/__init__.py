"""The campaign file and the folders around it. Internal."""
