"""Battles, from the lobby to the record."""
