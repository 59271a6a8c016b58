"""Translation, and the words for log entries and refusals. Internal."""
