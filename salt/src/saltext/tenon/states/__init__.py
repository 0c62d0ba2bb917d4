"""State modules, generated from the Go modules."""
