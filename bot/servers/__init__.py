"""A server's settings, and who is asking from where."""
