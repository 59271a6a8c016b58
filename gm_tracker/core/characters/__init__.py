"""Characters: adding and editing them, their powers, and the library."""
