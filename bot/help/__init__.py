"""The pages of /help."""
