"""Checks and their odds in words."""
