"""Starting a battle or a duel, and bringing fighters into it."""
