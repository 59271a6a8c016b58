"""The flows, and the parts of flows, that every game shares."""
