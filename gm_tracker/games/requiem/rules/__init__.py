"""Requiem. R1 to R14 and B1 to B9 are the rules as numbered in docs/rules-requiem.md."""
