"""Between fights: the library, prepared fights, imports and exports."""
