"""What a game master is asked and shown."""
