"""Requiem's columns, sheets, forms and commands in the window."""
