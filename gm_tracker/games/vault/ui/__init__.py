"""The Whispering Vault's columns, sheets, forms and commands in the window."""
