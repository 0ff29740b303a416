"""The board in each phase of a battle."""
