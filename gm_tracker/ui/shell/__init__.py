"""The window, its menus and pages, and opening files."""
