"""The list of combatants, the bars, the sheet and the log."""
