"""Execution modules, generated from the Go modules."""
