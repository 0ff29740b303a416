"""Loading and saving characters, foes and gear."""
