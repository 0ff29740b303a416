"""Checks, calls, effects and ordinary dice."""
