"""What a GM types: names, numbers, and a few letters that find something."""
