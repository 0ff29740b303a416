"""What a person can do with characters, foes and gear."""
