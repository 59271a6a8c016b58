"""The players' phones: a second way to draw the same questions. See docs/phones.md."""
