"""Draws a question, and hands back the answer."""
