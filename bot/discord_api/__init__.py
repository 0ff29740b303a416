"""The client's side of Discord: discord.py's classes, sending, and its errors."""
