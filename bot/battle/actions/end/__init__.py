"""Ending a battle, keeping its wounds, and resuming it after a restore."""
