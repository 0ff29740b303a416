"""Ending a battle, keeping its wounds, and taking it up from a backup."""
