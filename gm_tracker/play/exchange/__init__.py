"""An exchange while it is open: its answers, its rolls and its offers."""
