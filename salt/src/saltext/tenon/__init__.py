"""Tenon's Salt extension."""
