"""What a flow asks, as data."""
