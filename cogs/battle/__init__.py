"""The commands and components of a battle."""
