"""Slash commands, components and sending: the part that speaks Discord."""
