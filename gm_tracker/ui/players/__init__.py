"""The players’ screen."""
