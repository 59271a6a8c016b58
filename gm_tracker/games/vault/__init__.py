"""The Whispering Vault."""
