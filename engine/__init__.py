"""The game: pure rules with no I/O, clock, global random or wording."""
