"""The key sheet, the command palette and the rules reference."""
