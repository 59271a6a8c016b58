"""What every game shares: dice, records, turn order and log events. Internal."""
