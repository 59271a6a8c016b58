"""Campaigns coming in and going out: samples and exports. Internal."""
