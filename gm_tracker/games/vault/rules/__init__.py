"""The Whispering Vault. V1 to V18 are the rules as numbered in docs/rules-vault.md."""
