"""What the states and execution modules share."""
