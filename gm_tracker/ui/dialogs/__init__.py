"""The dialogs that every game shares, and that roll no dice."""
