"""Stacks of every covered type, and changes made to them by hand: see docs/drift.md."""
