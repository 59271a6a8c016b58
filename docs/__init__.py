"""The manual. It is installed with the program, which shows its rules pages."""
