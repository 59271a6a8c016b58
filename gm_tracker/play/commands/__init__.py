"""Every change to a campaign, as data that says what the GM meant."""
