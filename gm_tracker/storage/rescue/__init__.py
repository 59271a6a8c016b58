"""Getting back what can be had from a damaged or overwritten campaign."""
