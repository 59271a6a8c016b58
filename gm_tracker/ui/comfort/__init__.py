"""The palette, key bindings, preferences and help."""
