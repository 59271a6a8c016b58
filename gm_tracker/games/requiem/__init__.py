"""One table’s house version of Vampire: the Requiem."""
