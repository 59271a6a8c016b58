"""The dock and the dialogs that every game shares."""
