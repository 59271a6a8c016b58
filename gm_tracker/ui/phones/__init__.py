"""The window's side of the players' phones. It is imported only when they are switched on."""
