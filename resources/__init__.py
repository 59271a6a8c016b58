"""Icons, themes and sample campaigns. Internal."""
