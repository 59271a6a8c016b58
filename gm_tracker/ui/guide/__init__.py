"""The guided first fight."""
