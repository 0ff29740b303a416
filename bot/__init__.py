"""Spikar: everything between the engine and the Discord commands."""
