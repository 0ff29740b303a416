"""Wording in each of the bot's languages, and the words that people may type."""
