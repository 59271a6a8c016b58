"""Pages for reading and printing: a sheet, a prepared fight, a recap."""
